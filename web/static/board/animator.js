import { settings } from "../state/preferences.js";
import { seeds } from "../ui/words.js";
import { chime, click, fanfare } from "./sound.js";

/** @import {Move, Place, Side, Step} from "../api/games.js" */
/** @import {Holes} from "./holes.js" */

/** How long a seed takes from one pit to the next. */
const BEAT_MS = { slow: 480, normal: 260, fast: 120, instant: 0 };
const HURRIED_BEAT_MS = 90;

/** A move's first seeds are sown at the chosen speed. Later ones come ever faster, so that no chain drags on. */
const UNHURRIED_SEEDS = 14;
/** Seeds that follow each other faster than a frame or two are sown in bursts. */
const SHORTEST_WAIT_MS = 25;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** Runs changes to the board one after another, and plays moves seed by seed. Skipping only removes the waits. */
export class Animator {
  #holes;
  #onIdle;
  /** @type {{run: () => unknown, skipped: boolean}[]} */
  #scenes = [];
  #endWait = () => {};
  #restUntil = 0;
  #calloutTimer = 0;
  /** Set while a clock runs against the viewer, whatever speed they have chosen. */
  hurried = false;
  #stopped = false;
  #haste = 1;
  #owedMs = 0;

  /**
   * @param {Holes} holes
   * @param {() => void} onIdle
   */
  constructor(holes, onIdle) {
    this.#holes = holes;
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
      if (this.#scenes.shift()?.skipped) this.#holes.seeds.settle();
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

  /** Runs whatever is left, or comes later, without waits or sounds. */
  stop() {
    this.#stopped = true;
    this.skipAll();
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
    this.#callOut();
    const landing = move.steps.findLastIndex(({ type }) => type === "sow");
    let [laps, sown] = [0, 0];
    for (const [index, step] of move.steps.entries()) {
      const next = move.steps[index + 1];
      if (step.type === "pickup") await this.#beginLap(step, ++laps);
      else if (step.type === "sow") await this.#drop(step, ++sown);
      // The holes of one capture, or of one sweep, are gathered together.
      else if (step.type !== next?.type || step.to !== next.to) await this.#gather(move, step);
      if (index === landing) {
        this.#haste = 1;
        this.#callOut();
        onLanded?.();
      }
    }

    // With no seeds to follow, it takes longer to see what changed.
    const restMs = (move.extraTurn || reducedMotion.matches ? 4 : 2) * this.#beat;
    this.#restUntil = performance.now() + restMs;
    if (move.extraTurn) this.#callOut("Extra turn", [this.#holes.store(move.side)], restMs);
  }

  /** Marks a win. @param {Side} side */
  celebrate(side) {
    if (!this.#beat) return;
    fanfare();
    if (!reducedMotion.matches) this.#holes.seeds.ripple(this.#holes.bowl(this.#holes.store(side)));
  }

  /** @param {Step[]} steps */
  async #lift(steps) {
    this.#setPace(1);
    for (const step of steps) {
      this.#holes.seeds.lift(this.#holes.bowl(step));
      this.#holes.recount(step);
      await this.#travel(1.2);
    }
  }

  /** @type {(step: Step, lap: number) => Promise<void>} */
  async #beginLap(step, lap) {
    if (lap > 1 && this.#beat) {
      this.#holes.callOut(`Lap ${lap}`, [step]);
      await this.#wait(1);
    }
    await this.#lift([step]);
  }

  /** @type {(step: Step, sown: number) => Promise<void>} */
  async #drop(step, sown) {
    // With this power the waits have a finite sum: however long a chain is, it takes at most three times as long as its unhurried start.
    this.#haste = Math.max(sown / UNHURRIED_SEEDS, 1) ** 1.5;
    this.#setPace(1);
    this.#holes.seeds.drop(this.#holes.bowl(step));
    await this.#travel(1);
    this.#land(step);
  }

  /** @param {Place} place */
  #land(place) {
    this.#holes.recount(place);
    const audible = this.#beat >= SHORTEST_WAIT_MS && !reducedMotion.matches;
    if (audible) click(place.pit === this.#holes.store(place.side).pit);
  }

  /**
   * Names a capture or a sweep, and gathers its seeds into their store.
   * @param {Move} move
   * @param {Step} last The last of its steps.
   */
  async #gather(move, { type, to = move.side }) {
    const steps = move.steps.filter((step) => step.type === type && step.to === to);
    const store = this.#holes.store(to);
    this.#callOut(type === "capture" ? `Captured ${seeds(move.captured)}` : "Final sweep", steps);
    await this.#wait(reducedMotion.matches ? 4 : 2);
    await this.#lift(steps);
    this.#setPace(2);
    this.#holes.seeds.pour(this.#holes.bowl(store));
    await this.#travel(2);
    this.#land(store);
    this.#callOut();
  }

  /** @type {(words?: string, places?: Place[], forMs?: number) => void} */
  #callOut(words, places, forMs) {
    clearTimeout(this.#calloutTimer);
    if (!words || !this.#beat) {
      this.#holes.callOut();
      return;
    }
    this.#holes.callOut(words, places);
    chime();
    if (forMs) this.#calloutTimer = setTimeout(() => this.#holes.callOut(), forMs);
  }

  get #beat() {
    const unseen = this.#stopped || this.#scenes[0]?.skipped || document.hidden;
    return unseen ? 0 : Math.min(BEAT_MS[settings().speed], this.hurried ? HURRIED_BEAT_MS : Infinity) / this.#haste;
  }

  /** @param {number} beats */
  #setPace(beats) {
    this.#holes.setPace(reducedMotion.matches ? 0 : beats * this.#beat);
  }

  /** @param {number} beats */
  #travel(beats) {
    return this.#wait(reducedMotion.matches ? 0 : beats);
  }

  /** @param {number} beats */
  async #wait(beats) {
    const ms = this.#beat && this.#owedMs + beats * this.#beat;
    this.#owedMs = ms < SHORTEST_WAIT_MS ? ms : 0;
    if (ms < SHORTEST_WAIT_MS) return;
    await new Promise((resolve) => {
      this.#endWait = () => resolve(undefined);
      setTimeout(resolve, ms);
    });
  }
}
