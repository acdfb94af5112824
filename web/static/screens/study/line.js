import { replay } from "../../api/positions.js";
import { Board, playablePits } from "../../board/board.js";
import { continues, moverOf, parseCounts } from "../../state/position.js";
import { setRuleInForce } from "../../state/rule.js";
import { button, enable, html, setText } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { useStyles } from "../../ui/loading.js";

/** @import {Move, Place, Rule} from "../../api/games.js" */
/** @import {Replay} from "../../api/positions.js" */
/** @import {BoardConfig} from "../../board/board.js" */

useStyles(import.meta.resolve("./study.css"));

/** @typedef {{start: string, rule: Rule, moves: Move[]}} Moves */
/**
 * @typedef {object} Listener
 * @property {() => void} render Something that the screen shows has changed.
 * @property {(played: boolean) => void} [onArrive] The position has changed: by a new move, or by a step along the line.
 */

/** A line of moves on a board, and a place in it. The analysis board, the puzzles and the review are each built round one. */
export class Line {
  /** How many of the moves are played. */
  at = 0;
  /** Like `at`, but it stays on a move for as long as that move is being sown. Captions follow this. */
  shown = 0;
  /** The moves on offer and the result at `at`, once the server has said. @type {Replay | undefined} */
  state;
  /** @type {Promise<Replay> | undefined} */
  #asked;
  #here = new AbortController();
  #listener;
  #signal;
  #title = html("h2");
  #remark = html("p");
  status = html("div.status", { "aria-live": "polite" }, this.#title, this.#remark);

  /**
   * It shows nothing until the first `goTo`.
   * @param {Moves} line
   * @param {Partial<BoardConfig>} config
   * @param {Listener} listener
   * @param {AbortSignal} signal
   */
  constructor({ start, rule, moves }, config, listener, signal) {
    this.start = start;
    this.rule = rule;
    this.moves = moves;
    this.#listener = listener;
    this.#signal = signal;
    setRuleInForce(rule);
    this.board = new Board({ ...config, counts: parseCounts(start), onIdle: () => this.#show(this.at) }, signal);
  }

  /** Aborts when the position changes or the screen is left. */
  get here() {
    return AbortSignal.any([this.#here.signal, this.#signal]);
  }

  get position() {
    return this.moves[this.at - 1]?.position ?? this.start;
  }

  get pits() {
    return this.moves.map(({ pit }) => pit);
  }

  /** The line and the place in it, as its address and the server take them. */
  get link() {
    return { position: this.start, rule: this.rule, moves: this.pits, at: this.at };
  }

  /** The side that is sowing, or else the side to move. */
  get turn() {
    return this.moves[this.shown]?.side ?? (this.state?.result ? undefined : moverOf(this.position));
  }

  /** What a board that takes moves needs to be told. */
  get offer() {
    const { turn, state, board } = this;
    return { turn, seats: turn ? [turn] : [], playable: state && !board.busy ? playablePits(state) : [] };
  }

  /** @type {(title: string, remark: string) => void} */
  say(title, remark) {
    setText(this.#title, title);
    setText(this.#remark, remark);
  }

  /** Jumps, without sowing. @param {number} at */
  goTo(at) {
    this.#arrive(at);
    this.board.show(parseCounts(this.position));
    this.#show(at);
    this.#listener.onArrive?.(false);
  }

  /** Sows the line's next move. */
  step() {
    this.board.animator.skipAll();
    this.#sow(1, false);
    this.#listener.onArrive?.(false);
  }

  /**
   * Plays pits from here. Unless the line already goes that way, they replace the rest of it.
   * Like every question to the server, it never settles if the position changes first.
   * @type {(pits: number[]) => Promise<Replay>}
   */
  async play(pits) {
    const state = await replay({ position: this.position, rule: this.rule, moves: pits }, this.here);
    const isNew = !continues(this.moves.slice(this.at), state.moves);
    if (isNew) this.moves = [...this.moves.slice(0, this.at), ...state.moves];
    this.#sow(pits.length, this.board.busy, state);
    this.#listener.onArrive?.(isNew);
    return state;
  }

  /** Plays a pit that was pressed, if it can be played. @param {Place} place */
  async press({ side, pit }) {
    const state = await this.#asked;
    return state?.turn === side && state.previews.some((each) => each.pit === pit) ? this.play([pit]) : undefined;
  }

  /** @type {(count: number, pauseFirst: boolean, state?: Replay) => void} */
  #sow(count, pauseFirst, state) {
    const from = this.at;
    this.#arrive(from + count, state);
    const { here } = this;
    for (let index = from; index < this.at; index++) {
      const onStart = () => here.aborted || this.#show(index);
      this.board.play(this.moves[index], { pause: pauseFirst || index > from, onStart });
    }
  }

  /** @type {(at: number, state?: Replay) => void} */
  #arrive(at, state) {
    this.#here.abort();
    this.#here = new AbortController();
    this.at = at;
    this.state = state;
    this.#asked = state ? Promise.resolve(state) : replay({ position: this.position, rule: this.rule }, this.here);
    this.#asked.then((answer) => {
      this.state = answer;
      this.#listener.render();
    });
  }

  /** @param {number} index */
  #show(index) {
    this.shown = index;
    this.#listener.render();
  }
}

/** Back and Next, on either side of a picture of the line. */
export class Steps {
  #buttons;

  /**
   * @param {{back: () => void, forward: () => void}} actions
   * @param {...HTMLElement} picture
   */
  constructor({ back, forward }, ...picture) {
    this.#buttons = [
      button({ name: "back", label: "Back", icon: ICONS.back, key: "ArrowLeft", onPress: back }),
      button({ name: "forward", label: "Next", icon: ICONS.forward, key: "ArrowRight", onPress: forward }),
    ];
    for (const each of this.#buttons) each.lastElementChild?.classList.add("unseen");
    this.element = html("div.steps", this.#buttons[0], html("div.between", ...picture), this.#buttons[1]);
  }

  /** @type {(back: boolean, forward: boolean) => void} */
  allow(back, forward) {
    enable(this.#buttons[0], back);
    enable(this.#buttons[1], forward);
  }
}
