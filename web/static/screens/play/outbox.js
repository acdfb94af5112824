import { asApiError, Backoff } from "../../api/http.js";
import { clearTrouble, notify, showTrouble } from "../../ui/messages.js";
import { describeRefusal } from "./changes.js";

/** @import {Game, Update} from "../../api/games.js" */
/** @import {Change} from "./changes.js" */

/** @typedef {{game: Game, accept: (update: Update) => void, read: () => Promise<void>}} GameSource */

/** @param {Event} event */
const askBeforeLeaving = (event) => event.preventDefault();

/**
 * Sends a player's changes in order, each again and again until it is known to be done or refused.
 * It goes on after its screen is left, and says what became of any change that did not go smoothly.
 */
export class Outbox {
  /** The first is on its way. @type {Change[]} */
  waiting = [];
  #source;
  #onActivity;
  /** Ends the present wait if the game shows that the change is done. */
  gameChanged = () => {};

  /**
   * @param {GameSource} source
   * @param {() => void} onActivity
   */
  constructor(source, onActivity) {
    this.#source = source;
    this.#onActivity = onActivity;
  }

  /** Does nothing if a change of this kind is already waiting. @param {Change} change */
  async add(change) {
    if (this.waiting.some(({ name }) => name === change.name)) return;
    const first = this.waiting.push(change) === 1;
    this.#onActivity();
    while (first && this.waiting.length > 0) {
      const done = await this.#deliver(this.waiting[0]);
      this.waiting.shift();
      // An undo that followed a refused move would take back the move before it.
      if (!done) this.waiting = this.waiting.filter(({ name }) => name !== "undo");
      removeEventListener("beforeunload", askBeforeLeaving);
      this.#onActivity();
    }
  }

  /** Reports whether the change was done. @param {Change} change */
  async #deliver(change) {
    const source = this.#source;
    const backoff = new Backoff();
    let before = source.game;
    if (change.isPossible?.(before) === false) return refuse(describeRefusal(change, before));
    // The stream may show the change before its answer comes, or although that never does.
    const seenDone = new Promise((resolve) => {
      this.gameChanged = () => change.isDone(before, source.game) && resolve(undefined);
    });
    for (;;) {
      try {
        if (source.game.version === before.version) await Promise.race([this.#send(change, before), seenDone]);
        if (change.isDone(before, source.game)) break;
        if (!change.stillMeant?.(before, source.game)) return refuse(describeRefusal(change, source.game));
        before = source.game;
      } catch (caught) {
        const error = asApiError(caught);
        if (error.code === "game_over") return refuse(describeRefusal(change, source.game));
        if (!error.temporary) return refuse(`Your ${change.name} was not made. ${error.message}`);
        showTrouble(error, `Your ${change.name} is not confirmed yet.`);
        addEventListener("beforeunload", askBeforeLeaving);
        await Promise.race([new Promise((resolve) => setTimeout(resolve, backoff.next(error))), seenDone]);
      }
    }
    clearTrouble(`Your ${change.name} went through.`);
    return true;
  }

  /** Ends with the source's game up to date, whether the change or something else came first. @type {(change: Change, game: Game) => Promise<void>} */
  async #send(change, game) {
    try {
      this.#source.accept(await change.send(game));
    } catch (error) {
      if (!asApiError(error).problem.game) throw error;
      await this.#source.read();
      if (this.#source.game.version === game.version) throw error;
    }
  }
}

/** @param {string} words */
function refuse(words) {
  clearTrouble("");
  notify(words);
  return false;
}
