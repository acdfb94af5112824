// The text and buttons below the board.

import { isMyTurn } from "../../state/position.js";
import { button, enable, html, setText } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { setTitle } from "../../ui/title.js";
import { headline, isYou, nameOf } from "../../ui/words.js";

/** @import {Game, Side} from "../../api/games.js" */

/** @type {(name: string, label: string, icon: string, key?: string) => import("../../ui/dom.js").ButtonOptions} */
const control = (name, label, icon, key) => ({ name, label, icon, key });

const CONTROLS = [
  control("undo", "Undo", ICONS.undo, "U"),
  control("hint", "Hint", ICONS.hint, "H"),
  control("moves", "Moves", ICONS.moves, "M"),
  control("resign", "Resign", ICONS.resign),
  control("review", "Review", ICONS.review, "R"),
  control("new", "New game", ICONS.new, "N"),
  control("rematch", "Rematch", ICONS.again),
];

export class Panels {
  #headline = html("h2");
  #detail = html("p");
  #watching = html("small.watching", "You are watching");
  #buttons;
  status = html("div.status", { tabindex: -1 }, this.#headline, this.#detail);
  toolbar;

  /** @param {Record<string, () => unknown>} actions By the names in CONTROLS. */
  constructor(actions) {
    this.#buttons = Object.fromEntries(
      CONTROLS.map((each) => [each.name, button({ ...each, onPress: actions[each.name ?? ""] })]),
    );
    this.#buttons.rematch.className = "primary";
    this.toolbar = html("div.toolbar", this.#watching, ...Object.values(this.#buttons));
  }

  /** @type {(game: Game, now: {sower?: Side, sending: boolean, detail: string}) => void} */
  showStatus(game, { sower, sending, detail }) {
    setText(
      this.#headline,
      sower ? `${nameOf(game, sower)} ${isYou(game, sower) ? "are" : "is"} sowing` : headline(game),
    );
    this.#headline.classList.toggle("waiting", sending || (!sower && !game.result && !isMyTurn(game)));
    setText(this.#detail, detail);
    this.status.classList.toggle(
      "won",
      game.you.some((side) => side === game.result?.winner),
    );
    setTitle(headline(game));
  }

  /** @type {(game: Game, enabled: {undo: boolean, hint: boolean}) => void} */
  showControls(game, enabled) {
    const seated = game.you.length > 0;
    const playing = seated && game.status === "playing";
    const helped = seated && game.opponent !== "remote";
    const finished = game.status === "finished";
    const shown = {
      undo: helped,
      hint: helped && playing,
      moves: game.status !== "waiting",
      resign: playing,
      review: finished && game.history.length > 0,
      rematch: seated && finished,
    };
    const focused = document.activeElement;
    this.#watching.hidden = seated;
    for (const [name, visible] of Object.entries(shown)) this.#buttons[name].hidden = !visible;
    enable(this.#buttons.undo, enabled.undo);
    enable(this.#buttons.hint, enabled.hint);
    if (focused?.closest("[hidden]")) this.status.focus();
  }
}
