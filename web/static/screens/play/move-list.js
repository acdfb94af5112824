import { getMoves } from "../../api/games.js";
import { nearSide, pitsOf, turnsOf } from "../../state/position.js";
import { Dialog } from "../../ui/dialog.js";
import { html } from "../../ui/dom.js";
import { describeRules, nameOf } from "../../ui/words.js";

/** @import {Game, Move} from "../../api/games.js" */

/** @param {Move} move */
function chip({ pit, captured, extraTurn }) {
  const earned = captured ? `captured ${captured}` : extraTurn && "extra turn";
  return html("span.chip", `Pit ${pit}`, earned && html("small", ` ${earned}`));
}

/** The dialog that lists a game's moves. */
export class MoveList {
  #list = html("ol");
  #none = html("p", "No moves yet.");
  #dialog;
  #version = -1;

  /** @param {Game} game */
  constructor(game) {
    const rules = `${describeRules(game)}. Pits count from 1 to ${pitsOf(game.board)} towards their owner’s store.`;
    this.#dialog = new Dialog({ name: "move-list", title: "Moves" }, html("p.muted", rules), this.#none, this.#list);
    this.show(game);
  }

  /** Keeps up with the game while the dialog is open. @param {Game} game */
  show(game) {
    if (this.#dialog.signal.aborted || game.version === this.#version) return;
    this.#version = game.version;
    this.#none.hidden = game.history.length > 0;
    this.#dialog.attempt(async () => {
      const { moves } = await getMoves(game, 0);
      if (game.version !== this.#version) return;
      const items = turnsOf(moves).map((turn) => {
        const { side } = turn[0];
        const row = side === nearSide(game) ? "near" : "far";
        return html(`li.${row}`, html("b", nameOf(game, side)), html("span", ...turn.map(chip)));
      });
      this.#list.replaceChildren(...items);
      items.at(-1)?.scrollIntoView({ block: "nearest" });
    });
  }
}
