import { getMoves } from "../api/games.js";
import { nearSide, turnsOf } from "../state/position.js";
import { byId, html } from "../ui/dom.js";
import { describeRules, nameOf } from "../ui/words.js";
import { attempt, openDialog } from "./dialog.js";

/** @import {Game, Move} from "../api/games.js" */

/** @param {Move} move */
function chip({ pit, captured, extraTurn }) {
  const earned = captured ? `captured ${captured}` : extraTurn && "extra turn";
  return html("span", { class: "chip" }, `Pit ${pit}`, ...(earned ? [" ", html("small", {}, earned)] : []));
}

/** @param {Game} game */
export function openMoveList(game) {
  const list = byId("move-list");
  list.replaceChildren();
  byId("move-rules").textContent = describeRules(game);
  byId("no-moves").hidden = game.history.length > 0;
  openDialog("moves-dialog");
  attempt("moves-dialog", async () => {
    const { moves } = await getMoves(game, 0);
    const items = turnsOf(moves).map((turn) => {
      const { side } = turn[0];
      const row = side === nearSide(game) ? "near" : "far";
      return html("li", { class: row }, html("b", {}, nameOf(game, side)), html("span", {}, ...turn.map(chip)));
    });
    list.replaceChildren(...items);
    items.at(-1)?.scrollIntoView({ block: "nearest" });
  });
}
