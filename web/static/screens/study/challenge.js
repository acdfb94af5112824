import { analyse } from "../../api/positions.js";
import { navigate } from "../../router.js";
import { analysisAddress } from "../../state/addresses.js";
import { moverOf, other } from "../../state/position.js";
import { button, enable, html } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { RULE_NAMES } from "../../ui/words.js";
import { Line } from "./line.js";
import { describeScore, spellTurn } from "./words.js";

/** @import {Place, Rule} from "../../api/games.js" */
/** @import {Labels} from "../../board/board.js" */

/**
 * @typedef {object} Task
 * @property {string} position
 * @property {Rule} rule
 * @property {string} title What to find.
 * @property {string} remark
 * @property {number[]} solution A whole turn that does it.
 * @property {(value: {score: number, exact: boolean}, pits: number[]) => boolean} accepts Judges any other turn.
 * @property {(solved: boolean) => void} [onOutcome] Hears of each try. Asking for the answer is a failed one.
 */

const JUDGING_MS = 1500;

/** Asks for a whole turn and refutes a wrong one: a puzzle, or a second go at one's own mistake. */
export class Challenge {
  #task;
  #side;
  #labels;
  #line;
  /** The player's turn so far. @type {number[]} */
  #tried = [];
  /** What is said once the turn is over. @type {{title: string, remark: string, solved?: boolean} | undefined} */
  #outcome;
  #again = button({ name: "again", label: "Try again", icon: ICONS.rematch, key: "T", onPress: () => this.#restart() });
  #answer = button({ name: "answer", label: "Answer", icon: ICONS.hint, key: "H", onPress: () => this.#reveal() });
  #analyse = button({
    name: "analyse",
    label: "Analyse",
    icon: ICONS.analyse,
    key: "A",
    onPress: () => navigate(analysisAddress({ ...this.#line.link, at: 0, near: this.#side })),
  });

  /**
   * @param {Task} task
   * @param {{below: HTMLElement, buttons: HTMLElement[]}} parts What the screen adds. The first button leads on.
   * @param {AbortSignal} signal
   */
  constructor(task, { below, buttons }, signal) {
    const { position: start, rule } = task;
    this.#task = task;
    const near = moverOf(start);
    this.#side = near;
    const labels = /** @type {Labels} */ ({
      [near]: { name: "You", whose: "your", note: rule === "standard" ? "" : RULE_NAMES[rule] },
      [other(near)]: { name: "Opponent", whose: "your opponent’s" },
    });
    this.#labels = labels;
    const config = { near, labels, onPress: (/** @type {Place} */ place) => this.#press(place) };
    this.#line = new Line({ start, rule, moves: [] }, config, { render: () => this.#render() }, signal);
    this.onward = buttons[0];
    const toolbar = html("div.toolbar", this.#again, this.#answer, this.#analyse, ...buttons);
    this.element = html("div.board-screen.study", this.#line.board.element, this.#line.status, below, toolbar);
    // The analysis board would give the answer away, so it waits for the first try.
    enable(this.#analyse, false);
    this.#restart();
  }

  #restart() {
    this.#tried = [];
    this.#outcome = undefined;
    this.#line.moves = [];
    this.#line.goTo(0);
  }

  /** @param {Place} place */
  async #press(place) {
    const line = this.#line;
    const state = !this.#outcome && place.side === this.#side && (await line.press(place));
    if (!state) return;
    this.#tried = line.pits;
    if (state.turn === this.#side) return;

    const { solution, rule, accepts } = this.#task;
    const turn = spellTurn(this.#tried);
    if (String(this.#tried) === String(solution)) return this.#end("That’s it", `You found ${turn}.`, true);
    this.#outcome = { title: "Let’s see…", remark: "" };
    this.#render();
    const reply = await analyse({ position: state.position, rule }, JUDGING_MS, line.here);
    const value = { score: moverOf(reply.position) === this.#side ? reply.score : -reply.score, exact: reply.exact };
    const prospect = `${describeScore(this.#labels, this.#side, value)}${state.result ? "" : " with best play"}.`;
    if (accepts(value, this.#tried))
      return this.#end("That works", `${prospect} The engine plays ${spellTurn(solution)}.`, true);
    if (state.result) return this.#end("Not that one", `It ends the game. ${prospect}`, false);
    this.#end("Not that one", `The reply is ${spellTurn(reply.bestTurn)}. ${prospect}`, false);
    line.play(reply.bestTurn);
  }

  #reveal() {
    const { solution } = this.#task;
    this.#restart();
    this.#end("The answer", `Play ${spellTurn(solution)}.`, false);
    this.#line.play(solution);
  }

  /** @type {(title: string, remark: string, solved: boolean) => void} */
  #end(title, remark, solved) {
    this.#outcome = { title, remark, solved };
    this.#task.onOutcome?.(solved);
    enable(this.#analyse, true);
    this.#render();
    if (solved) this.#line.board.animator.enqueue(() => this.#line.board.animator.celebrate(this.#side));
  }

  #render() {
    const line = this.#line;
    const { title, remark } = this.#task;
    // The outcome is told when the player's own seeds have landed.
    const outcome = line.shown < this.#tried.length ? undefined : this.#outcome;
    const going = line.shown > 0 ? "Your turn goes on." : remark;
    line.say(outcome?.title ?? title, outcome?.remark ?? going);
    line.status.classList.toggle("won", outcome?.solved === true);
    this.onward.classList.toggle("primary", outcome?.solved === true);
    this.#again.classList.toggle("primary", outcome?.solved === false);
    enable(this.#again, line.at > 0);
    enable(this.#answer, !this.#outcome?.solved);
    line.board.set({ ...line.offer, ...(this.#outcome && { playable: [] }) });
  }
}
