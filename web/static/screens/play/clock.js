import { isMyTurn } from "../../state/position.js";
import { html } from "../../ui/dom.js";
import { announce } from "../../ui/messages.js";
import { formatClock } from "../../ui/words.js";

/** @import {Game, Side} from "../../api/games.js" */

const LOW_MS = 10_000;

/** Counts down a game's move clock. Only the server ends a game on time. */
export class Clock {
  element = html("span.clock", { role: "timer" });
  /** Whose time is running. @type {Side | undefined} */
  side;
  #timer = 0;
  /** The version in which a screen reader was last warned. */
  #warned = 0;

  /** @param {Game} game As just received. */
  run(game) {
    this.stop();
    this.side = game.moveTimeMs && game.status === "playing" ? game.turn : undefined;
    if (!this.side) return;

    // Wall time, which unlike performance.now() runs on while a phone sleeps.
    const deadline = Date.now() + (game.remainingMs ?? 0);
    const warn = isMyTurn(game) && (game.moveTimeMs ?? 0) > LOW_MS;
    const tick = () => {
      const left = Math.max(deadline - Date.now(), 0);
      this.element.textContent = formatClock(left);
      this.element.classList.toggle("low", left <= LOW_MS);
      if (warn && left <= LOW_MS && this.#warned !== game.version) {
        this.#warned = game.version;
        announce(`${Math.ceil(left / 1000)} seconds left.`);
      }
      if (left > 0) this.#timer = setTimeout(tick, left % 1000 || 1000);
    };
    tick();
  }

  /** Without the server the time is unknown: it stands still if the server is down, and runs on if the network is. */
  stop() {
    clearTimeout(this.#timer);
    this.element.textContent = "–:––";
    this.element.classList.remove("low");
  }
}
