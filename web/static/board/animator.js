import { STORE } from "../state/position.js";
import { settings } from "../state/preferences.js";
import { seeds } from "../ui/words.js";
import { chime, click, fanfare } from "./sound.js";

/** @import {Move, Place, Side, Step} from "../api/games.js" */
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
  #restUntil = 0;
  #calloutTimer = 0;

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
    this.#callOut();
    this.#endWait();
  }

  /** Leaves time to take in the last move. Call it from a scene, before a move that the viewer did not choose. */
  async pause() {
    if (this.#beat) await this.#wait(Math.max(this.#restUntil - performance.now(), 0) / this.#beat);
  }

  /**
   * Plays a move's steps, and ends as the last seed lands, so that the next tap can play. Call it from a scene.
   * @param {Move} move
   * @param {() => void} [onLanded] Called when the sowing is over, before any capture or sweep.
   */
  async sow(move, onLanded) {
    const board = this.#board;
    /** @param {Step["type"]} type */
    const steps = (type) => move.steps.filter((step) => step.type === type);

    this.#callOut();
    await this.#lift(steps("pickup"));
    for (const step of steps("sow")) {
      this.#setPace(1);
      board.seeds.drop(board.bowl(step));
      await this.#travel(1);
      this.#land(step);
    }
    onLanded?.();
    await this.#gather(`Captured ${seeds(move.captured)}`, steps("capture"));
    await this.#gather("Final sweep", steps("sweep"));

    // With no seeds to follow, it takes longer to see what changed.
    const restMs = (move.extraTurn || reducedMotion.matches ? 4 : 2) * this.#beat;
    this.#restUntil = performance.now() + restMs;
    if (move.extraTurn) this.#callOut("Extra turn", [{ side: move.side, pit: STORE }], restMs);
  }

  /** Marks a win. @param {Side} side */
  celebrate(side) {
    if (!this.#beat) return;
    fanfare();
    if (!reducedMotion.matches) this.#board.seeds.ripple(this.#board.bowl({ side, pit: STORE }));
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

  /** @param {Place} place */
  #land(place) {
    this.#board.recount(place);
    if (this.#beat && !reducedMotion.matches) click(place.pit === STORE);
  }

  /**
   * Names a capture or a sweep, and gathers its seeds into their store.
   * @param {string} words
   * @param {Step[]} steps
   */
  async #gather(words, steps) {
    const side = steps[0]?.to;
    if (!side) return;
    const store = { side, pit: STORE };
    this.#callOut(words, steps);
    await this.#wait(reducedMotion.matches ? 4 : 2);
    await this.#lift(steps);
    this.#setPace(2);
    this.#board.seeds.pour(this.#board.bowl(store));
    await this.#travel(2);
    this.#land(store);
    this.#callOut();
  }

  /** @type {(words?: string, places?: Place[], forMs?: number) => void} */
  #callOut(words, places, forMs) {
    clearTimeout(this.#calloutTimer);
    if (!words || !this.#beat) {
      this.#board.callOut();
      return;
    }
    this.#board.callOut(words, places);
    chime();
    if (forMs) this.#calloutTimer = setTimeout(() => this.#board.callOut(), forMs);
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
