import { STORE } from "../state/position.js";
import { settings } from "../state/preferences.js";
import { seeds } from "../ui/words.js";
import { chime, click } from "./sound.js";

/** @import {Move, Step} from "../api/games.js" */
/** @import {Board} from "./board.js" */

/** How long a seed takes from one pit to the next. */
const BEAT_MS = { slow: 480, normal: 260, fast: 120, instant: 0 };

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** Runs changes to the board one after another, and plays moves seed by seed. Skipping only removes the waits. */
export class Animator {
  #board;
  #onIdle;
  /** @type {{run: () => unknown, skipped: boolean}[]} */
  #scenes = [];
  #endWait = () => {};

  /**
   * @param {Board} board
   * @param {() => void} onIdle
   */
  constructor(board, onIdle) {
    this.#board = board;
    this.#onIdle = onIdle;
  }

  get busy() {
    return this.#scenes.length > 0;
  }

  /** @param {() => unknown} run */
  async enqueue(run) {
    if (this.#scenes.push({ run, skipped: false }) > 1) return;
    while (this.busy) {
      this.#setPace(2);
      try {
        await this.#scenes[0].run();
      } catch (error) {
        reportError(error); // the next scene redraws the board, so it must still run
      }
      if (this.#scenes.shift()?.skipped) this.#board.seeds.settle();
    }
    this.#onIdle();
  }

  /** Jumps to the end of the scene now playing. */
  skip() {
    if (this.busy) this.#scenes[0].skipped = true;
    this.#endWait();
  }

  skipAll() {
    for (const scene of this.#scenes) scene.skipped = true;
    this.#endWait();
  }

  /**
   * Plays a move's steps. Call it from a scene.
   * @param {Move} move
   * @param {() => void} [onLanded] Called as the last seed lands, before any capture or sweep.
   */
  async sow(move, onLanded) {
    const board = this.#board;
    /** @param {Step["type"]} type */
    const steps = (type) => move.steps.filter((step) => step.type === type);

    for (const step of steps("pickup")) await this.#lift([step]);
    for (const step of steps("sow")) {
      this.#setPace(1);
      board.seeds.drop(board.bowl(step));
      await this.#travel(1);
      this.#land(step);
    }
    onLanded?.();
    if (move.extraTurn) await this.#highlight("Extra turn", []);
    if (move.captured) await this.#highlight(`Captured ${seeds(move.captured)}`, steps("capture"));
    if (steps("sweep").length > 0) await this.#highlight("Final sweep", steps("sweep"));
    // With no seeds to follow, it takes longer to see what changed.
    await this.#wait(reducedMotion.matches ? 4 : 1);
  }

  /** @param {Step[]} steps */
  async #lift(steps) {
    this.#setPace(1);
    for (const step of steps) {
      this.#board.seeds.lift(this.#board.bowl(step));
      this.#board.recount(step);
      await this.#travel(1.2);
    }
  }

  /** @param {import("../api/games.js").Place} place */
  #land(place) {
    this.#board.recount(place);
    if (this.#beat && !reducedMotion.matches) click(place.pit === STORE);
  }

  /**
   * Names an event, and gathers the seeds of its steps into their store.
   * @param {string} words
   * @param {Step[]} steps
   */
  async #highlight(words, steps) {
    if (this.#beat) {
      this.#board.callOut(words);
      chime();
    }
    await this.#wait(steps.length > 0 ? 2 : 3);
    const side = steps[0]?.to;
    if (side) {
      await this.#lift(steps);
      this.#setPace(2);
      this.#board.seeds.pour(this.#board.bowl({ side, pit: STORE }));
      await this.#travel(2);
      this.#land({ side, pit: STORE });
    }
    this.#board.callOut();
  }

  get #beat() {
    return this.#scenes[0]?.skipped || document.hidden ? 0 : BEAT_MS[settings.speed];
  }

  /** @param {number} beats */
  #setPace(beats) {
    this.#board.setPace(reducedMotion.matches ? 0 : beats * this.#beat);
  }

  /** @param {number} beats */
  #travel(beats) {
    return this.#wait(reducedMotion.matches ? 0 : beats);
  }

  /** @param {number} beats */
  async #wait(beats) {
    const ms = beats * this.#beat;
    if (!ms) return;
    await new Promise((resolve) => {
      this.#endWait = () => resolve(undefined);
      setTimeout(resolve, ms);
    });
  }
}
