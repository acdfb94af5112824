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

/** @param {Game} game */
function gameItem(game) {
  const replay = game.result && game.history.length > 0;
  const outcome = describeForfeit(game).replace(/\.$/, "") || headline(game);
  const context = `${describeOpponent(game)} · ${dates.format(new Date(game.updatedAt))}`;
  const link = html(
    "a",
    { href: replay ? reviewAddress(game) : gameAddress(game), "data-close": "" },
    html("span", html("b", outcome), html("small", context)),
    html("span", { class: "verb" }, replay ? "Replay" : game.result ? "Open" : "Resume"),
  );
  return html("li", link);
}

export function open() {
  const records = html("tbody.records");
  const columns = ["Level", "Wins", "Losses", "Draws", "Unaided"].map((name) => html("th", { scope: "col" }, name));
  const caption = html("caption", "Unaided wins had no undo and no hint.");
  const list = html("ul");
  const none = html("p.muted.none", { hidden: true }, "Games that you play appear here, to resume or replay.");
  const more = button({ name: "older", label: "Show older games", onPress: () => dialog.attempt(showGames) });
  more.hidden = true;
  /** @type {string | undefined} */
  let cursor;

  async function showGames() {
    const { games, nextCursor } = await listGames(cursor);
    cursor = nextCursor;
    // Opening the page deals a game, so those that nobody touched would crowd out the rest.
    const begun = games.filter((game) => game.history.length > 0 || game.result || game.opponent === "remote");
    list.append(...begun.map(gameItem));
    none.hidden = list.children.length > 0 || Boolean(cursor);
    more.hidden = !cursor;
  }

  const table = html("table", caption, html("thead", html("tr", ...columns)), records);
  const dialog = new Dialog({ name: "past-games", title: "Your games" }, table, list, none, more);
  dialog.attempt(() => Promise.all([showRecords(records), showGames()]));
}
