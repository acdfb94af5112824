import { getRecords, listGames } from "../api/games.js";
import { nearSide, other } from "../state/position.js";
import { gameRoute, reviewRoute } from "../state/route.js";
import { byId, html, oneAtATime } from "../ui/dom.js";
import { describeForfeit, headline, LEVEL_NAMES, nameOf } from "../ui/words.js";
import { attempt, openDialog } from "./dialog.js";

/** @import {Game, Level} from "../api/games.js" */

const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

async function showRecords() {
  const records = await getRecords();
  const rows = Object.entries(LEVEL_NAMES).map(([level, name]) => {
    const { wins, losses, draws, unassistedWins } = records[/** @type {Level} */ (level)];
    const cells = [wins, losses, draws, unassistedWins].map((count) => html("td", {}, String(count)));
    return html("tr", {}, html("th", { scope: "row" }, name), ...cells);
  });
  byId("records").replaceChildren(...rows);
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
    { href: replay ? reviewRoute(game) : gameRoute(game), "data-close": "" },
    html("span", {}, html("b", {}, outcome), html("small", {}, context)),
    html("span", { class: "verb" }, replay ? "Replay" : game.result ? "Open" : "Resume"),
  );
  return html("li", {}, link);
}

/** @param {string} [cursor] */
async function showGames(cursor) {
  const { games, nextCursor } = await listGames(cursor);
  const [list, more] = [byId("past-games"), byId("more-games")];
  if (!cursor) list.replaceChildren();
  // Opening the page deals a game, so those that nobody touched would crowd out the rest.
  const begun = games.filter((game) => game.history.length > 0 || game.result || game.opponent === "remote");
  list.append(...begun.map(gameItem));
  byId("no-games").hidden = list.children.length > 0 || Boolean(nextCursor);
  more.hidden = !nextCursor;
  more.onclick = oneAtATime(() => attempt("games", () => showGames(nextCursor)));
}

export function openPastGames() {
  byId("records").replaceChildren();
  byId("past-games").replaceChildren();
  for (const id of ["more-games", "no-games"]) byId(id).hidden = true;
  openDialog("games");
  attempt("games", () => Promise.all([showRecords(), showGames()]));
}
