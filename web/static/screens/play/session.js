import * as api from "../../api/games.js";
import { ApiError, asApiError, Backoff } from "../../api/http.js";
import { followGames } from "../../api/live.js";
import { continues } from "../../state/position.js";
import { clearTrouble, notify, showTrouble } from "../../ui/messages.js";
import { Outbox } from "./outbox.js";

/** @import {Game, Update} from "../../api/games.js" */

/**
 * @typedef {object} Listener
 * @property {(update: Update) => void} update
 * @property {() => void} activity A change has joined or left the outbox.
 * @property {() => void} unreachable
 * @property {() => void} gone
 */

/** Erasing the player ends the stream too, and leaves this screen within this time. */
const AFTER_BREAK_MS = 500;

/**
 * Keeps one game in step with the server. Answers, events and re-reads all pass through `accept`, where
 * versions put them in order, and every fault has one cure: read the game again.
 */
export class Session {
  outbox = new Outbox(this, () => {
    if (!this.#signal.aborted) this.#listener.activity();
    this.#replyIfDue();
  });
  #listener;
  #signal;
  #replying = false;
  #backoff = new Backoff();
  #retry = 0;

  /**
   * @param {Game} game
   * @param {Listener} listener
   * @param {AbortSignal} signal
   */
  constructor(game, listener, signal) {
    this.game = game;
    this.#listener = listener;
    this.#signal = signal;
    followGames(
      [game.id],
      { update: (event) => this.#hear(event), broke: () => this.#catchUpIn(AFTER_BREAK_MS) },
      signal,
    );
    this.#replyIfDue();
  }

  get sending() {
    return this.outbox.waiting.length > 0;
  }

  /**
   * @param {Update} update
   * @param {boolean} [latest] It is known to be newest, whatever its version: the server may be back from a backup.
   */
  accept(update, latest = false) {
    if (update.game.version < this.game.version && !latest) return;
    this.game = update.game;
    this.outbox.gameChanged();
    if (this.#signal.aborted) return;
    this.#listener.update(update);
    if (!this.#replyDue && !this.sending) {
      this.#backoff.reset();
      clearTrouble("Connected again. The board is up to date.");
    }
    this.#replyIfDue();
  }

  /** Reads the game, with the moves that were missed so that they can be sown. */
  async read() {
    const known = this.game;
    const game = await api.findGame(known.id);
    if (!game) throw new ApiError(404, { detail: "The game is no longer on this server." });
    const missed = game.history.length > known.history.length && continues(game.history, known.history);
    const { moves } = missed ? await api.getMoves(game, known.history.length) : { moves: [] };
    this.accept({ game, moves }, this.game === known);
  }

  get #replyDue() {
    const { opponent, status, turn, you } = this.game;
    return opponent === "computer" && status === "playing" && turn === "north" && you.length > 0;
  }

  async #replyIfDue() {
    if (!this.#replyDue || this.#replying || this.sending || this.#signal.aborted) return;
    this.#replying = true;
    const answer = await api.reply(this.game).catch((error) => this.#fail(error));
    this.#replying = false;
    if (!answer) return;
    if (answer.game.version >= this.game.version) this.#acceptWithMoves(answer);
    else this.#replyIfDue(); // a newer position overtook the answer
  }

  /** @param {Update} event */
  #hear({ game, moves }) {
    if (game.id !== this.game.id) return;
    const { version, you, invite, opponent, status } = this.game;
    const expected = opponent === "remote" || this.sending || this.#replying || this.#replyDue;
    if (game.version > version && you.length > 0 && !expected) {
      notify("This game changed in another tab or on another device. The board is up to date.");
    }
    // Only this tab's own request can say whether it has the seat that was just taken.
    if (status === "waiting" && game.status === "playing" && you.length === 0) this.#catchUp();
    else this.#acceptWithMoves({ game: { ...game, you, invite }, moves });
  }

  /**
   * A stream's first event has no moves, and nor has a reply that another tab won.
   * @param {Update} update
   */
  #acceptWithMoves(update) {
    const { game, moves } = update;
    const gap = game.version > this.game.version && game.history.length > this.game.history.length + moves.length;
    if (gap) this.#catchUp();
    else this.accept(update);
  }

  /** @param {number} ms */
  #catchUpIn(ms) {
    clearTimeout(this.#retry);
    this.#retry = setTimeout(() => this.#catchUp(), ms);
  }

  #catchUp() {
    clearTimeout(this.#retry);
    if (!this.#signal.aborted) this.read().catch((error) => this.#fail(error));
  }

  /** @param {unknown} caught */
  #fail(caught) {
    const error = asApiError(caught);
    if (this.#signal.aborted) return;
    if (error.status === 404) {
      this.#listener.gone();
      return;
    }
    // While a change is on its way, the outbox says more exactly what the trouble means.
    if (error.temporary && !this.sending) showTrouble(error);
    if (error.status === 0) this.#listener.unreachable();
    this.#catchUpIn(this.#backoff.next(error));
  }
}
