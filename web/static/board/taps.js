// Tells the presses that mean a move from those that do not.

import { samePlace } from "../state/position.js";

/** @import {Place} from "../api/games.js" */

export const DOUBLE_TAP_MS = 400;
/** A press this soon after one that skipped is part of the same impatient drumming. */
const DRUMMING_MS = 500;
/** A finger that stays this long was looking at where the pit ends. */
const HOLD_MS = 500;

/** Times are the events' own, so that they hold however late a busy phone handles them. */
export class Taps {
  /** @type {{place?: Place, at: number}} */
  #last = { at: -Infinity };
  #skippedAt = -Infinity;
  #touchedAt = Infinity;
  #held = false;

  /** @param {HTMLElement} element */
  constructor(element) {
    element.addEventListener("pointerdown", ({ pointerType, timeStamp }) => {
      this.#touchedAt = pointerType === "mouse" ? Infinity : timeStamp;
    });
    element.addEventListener("pointerup", ({ timeStamp }) => {
      this.#held = timeStamp - this.#touchedAt > HOLD_MS;
    });
    // A held finger would otherwise open the browser's own menu.
    element.addEventListener("contextmenu", (event) => this.#touchedAt < Infinity && event.preventDefault());
  }

  /**
   * @param {UIEvent} event
   * @param {Place | undefined} place
   * @param {boolean} sowing
   * @returns {"skip" | "press" | "nothing"}
   */
  interpret({ timeStamp: at, detail: clicks }, place, sowing) {
    const repeated = place && samePlace(place, this.#last.place) && at - this.#last.at < DOUBLE_TAP_MS;
    const drumming = at - this.#skippedAt < DRUMMING_MS;
    if (repeated && !drumming) return "nothing";
    this.#last = { place, at };
    if (sowing || drumming) {
      this.#skippedAt = at;
      return "skip";
    }
    return clicks > 0 && this.#held ? "nothing" : "press";
  }
}
