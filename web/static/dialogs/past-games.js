import { getRecords, listGames } from "../api/games.js";
import { gameAddress, reviewAddress } from "../state/addresses.js";
import { nearSide, other } from "../state/position.js";
import { Dialog } from "../ui/dialog.js";
import { button, html } from "../ui/dom.js";
import { useStyles } from "../ui/loading.js";
import { describeForfeit, headline, LEVEL_NAMES, nameOf } from "../ui/words.js";

/** @import {Game, Level} from "../api/games.js" */

useStyles(import.meta.resolve("./past-games.css"));

const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** Opening the page deals a game, so those that the player never touched would crowd out the rest. @param {Game} game */
const isBegun = ({ opponent, history, you }) => opponent === "remote" || history.some(({ side }) => you.includes(side));

/** Every game to resume, newest first, however many unplayed deals lie before it. */
async function unfinishedGames() {
  const found = [];
  for (const status of ["playing", "waiting"]) {
    let page;
    do {
      page = await listGames(status, 100, page?.nextCursor);
      found.push(...page.games.filter(isBegun));
    } while (page.nextCursor);
  }
  return found.sort((a, b) => Date.parse(b.createdAt) - Date.parse(a.createdAt));
}

/** @param {HTMLElement} body */
async function showRecords(body) {
  const records = await getRecords();
  const rows = Object.entries(LEVEL_NAMES).map(([level, name]) => {
    const { wins, losses, draws, unassistedWins } = records[/** @type {Level} */ (level)];
    const cells = [wins, losses, draws, unassistedWins].map((count) => html("td", String(count)));
    return html("tr", html("th", { scope: "row" }, name), ...cells);
  });
  body.replaceChildren(...rows);
}

/** @param {Game} game */
function describeOpponent(game) {
  if (game.opponent === "computer" && game.level) return `Computer, ${LEVEL_NAMES[game.level]}`;
  return game.opponent === "local" ? "Two players" : nameOf(game, other(nearSide(game)));
}

/** Says so if a game against the computer is left out of the records above it. @param {Game} game */
function describeStanding({ opponent, counted, deal }) {
  if (opponent !== "computer" || counted) return deal ? "" : "From a position";
  return deal ? "Not counted" : "From a position, not counted";
}

/** The time shown is the one that the lists are sorted by. @param {Game} game */
function gameItem(game) {
  const reviewable = game.result && game.history.length > 0;
  const outcome = describeForfeit(game).replace(/\.$/, "") || headline(game);
  const context = `${describeOpponent(game)} · started ${dates.format(new Date(game.createdAt))}`;
  const standing = describeStanding(game);
  const link = html(
    "a",
    { href: reviewable ? reviewAddress(game) : gameAddress(game), "data-close": "" },
    html("span", html("b", outcome), html("small", context), standing && html("small.standing", standing)),
    html("span.verb", reviewable ? "Replay" : game.result ? "Open" : "Resume"),
  );
  return html("li", link);
}

export function open() {
  const records = html("tbody.records");
  const columns = ["Level", "Wins", "Losses", "Draws", "Unaided"].map((name) => html("th", { scope: "col" }, name));
  const caption = html("caption", "Unaided wins had no undo and no hint.");
  const unfinished = html("ul.unfinished", { "aria-label": "Unfinished games" });
  const finished = html("ul.finished", { "aria-label": "Finished games" });
  const none = html("p.muted.none", { hidden: true }, "Games that you play appear here, to resume or replay.");
  const more = button({ name: "older", label: "Show older games", onPress: () => dialog.attempt(showFinished) });
  more.hidden = true;
  /** @type {string | undefined} */
  let cursor;

  async function showFinished() {
    const { games, nextCursor } = await listGames("finished", 20, cursor);
    cursor = nextCursor;
    finished.append(...games.map(gameItem));
    more.hidden = !cursor;
  }

  const table = html("table", caption, html("thead", html("tr", ...columns)), records);
  const dialog = new Dialog({ name: "past-games", title: "Your games" }, unfinished, table, finished, none, more);
  dialog.attempt(async () => {
    const [games] = await Promise.all([unfinishedGames(), showRecords(records), showFinished()]);
    unfinished.append(...games.map(gameItem));
    none.hidden = games.length + finished.children.length > 0;
  });
}
