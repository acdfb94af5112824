// The text and buttons below the board.

import { DOUBLE_TAP_MS } from "../../board/taps.js";
import { isMyTurn, nearSide, other } from "../../state/position.js";
import { button, enable, html, setText } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { setTitle } from "../../ui/title.js";
import { describeRules, headline, isYou, nameOf } from "../../ui/words.js";

/** @import {Game, Side} from "../../api/games.js" */
/** @import {Change} from "./changes.js" */

/** @type {[name: string, label: string, icon: string, key?: string][]} */
const CONTROLS = [
  ["undo", "Undo", ICONS.undo, "U"],
  ["hint", "Hint", ICONS.hint, "H"],
  ["moves", "Moves", ICONS.moves, "M"],
  ["analyse", "Analyse", ICONS.analyse, "A"],
  ["resign", "Resign", ICONS.resign],
  ["review", "Review", ICONS.review, "R"],
  ["room", "Room", ICONS.room],
  ["new", "New game", ICONS.new, "N"],
  ["rematch", "Rematch", ICONS.rematch],
  ["next-in-room", "Next game", ICONS.play],
];

export class Panels {
  #headline = html("h2");
  #detail = html("p");
  #watching = html("small.watching", "You are watching");
  #buttons;
  status = html("div.status", { tabindex: -1 }, this.#headline, this.#detail);
  smallPrint = html("p.small-print");
  toolbar;

  /** @param {Record<string, () => unknown>} actions By the names in CONTROLS. */
  constructor(actions) {
    this.#buttons = Object.fromEntries(
      CONTROLS.map(([name, label, icon, key]) => [name, button({ name, label, key, icon, onPress: actions[name] })]),
    );
    this.toolbar = html("div.toolbar", this.#watching, ...Object.values(this.#buttons));
    for (const name of ["rematch", "next-in-room"]) this.#buttons[name].className = "primary";
    ignoreDoubleTaps(this.#buttons.undo);
  }

  /** @type {(game: Game, now: {sower?: Side, sending?: Change, detail: string}) => void} */
  showStatus(game, { sower, sending, detail }) {
    let text = headline(game);
    if (sending) text = `Sending your ${sending.name}`;
    if (sower) text = `${nameOf(game, sower)} ${isYou(game, sower) ? "are" : "is"} sowing`;
    setText(this.#headline, text);
    const over = game.status === "finished" || game.status === "cancelled";
    this.#headline.classList.toggle("waiting", !sower && Boolean(sending || (!over && !isMyTurn(game))));
    setText(this.#detail, detail);
    setText(this.smallPrint, describeSeries(game) || describeVariant(game));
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
    const begun = finished || game.status === "playing";
    const shown = {
      undo: helped,
      hint: helped && playing,
      moves: begun,
      analyse: begun && (helped || !playing),
      resign: playing,
      review: finished && game.history.length > 0,
      room: Boolean(game.room),
      new: !game.room,
      rematch: seated && finished && !game.rematch && !game.room,
      "next-in-room": seated && finished && Boolean(game.room),
    };
    const focused = document.activeElement;
    const buttons = this.#buttons;
    this.#watching.hidden = seated || game.status === "cancelled";
    for (const [name, visible] of Object.entries(shown)) buttons[name].hidden = !visible;
    enable(buttons.undo, enabled.undo);
    enable(buttons.hint, enabled.hint);
    enable(buttons.analyse, !(playing && game.level) || enabled.hint);
    if (focused?.closest("[hidden]")) this.status.focus();
  }
}

/** @param {HTMLElement} control */
function ignoreDoubleTaps(control) {
  let last = -Infinity;
  const guard = (/** @type {MouseEvent} */ event) => {
    if (event.detail > 0 && event.timeStamp - last < DOUBLE_TAP_MS) event.stopImmediatePropagation();
    else last = event.timeStamp;
  };
  control.addEventListener("click", guard, { capture: true });
}

/** The running score of a series of rematches. @param {Game} game */
function describeSeries(game) {
  const { series } = game;
  if (!series) return "";
  const wins = [nearSide(game), other(nearSide(game))].map((side) => `${nameOf(game, side)} ${series[side]}`);
  return `Games won: ${wins.join(", ")}${series.draws ? `, drawn ${series.draws}` : ""}`;
}

/** What sets a game apart from the usual one, if anything does. @param {Game} game */
function describeVariant(game) {
  const uncounted = game.opponent === "computer" && !game.counted;
  if (uncounted) return `${describeRules(game)} · counts in no record`;
  return game.avalanche || game.emptyCapture || game.deal !== "even" ? describeRules(game) : "";
}
