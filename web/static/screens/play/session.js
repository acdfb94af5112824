import * as api from "../../api/games.js";
import { asApiError } from "../../api/http.js";
import { continues } from "../../state/position.js";
import { clearTrouble, notify, showTrouble } from "../../ui/messages.js";

/** @import {Game, Update} from "../../api/games.js" */

const CHANGED_ELSEWHERE = "This game changed in another tab or on another device. The board is up to date.";
const FIRST_RETRY_MS = 200;
const LONGEST_RETRY_MS = 3000;
const RENEW_STREAM_MS = 30_000;

/**
 * Keeps one game in step with the server. Answers, events and re-reads all pass through `#accept`, where
 * versions put them in order, and every fault has one cure: read the game again.
 */
export class Session {
  /** A move, undo or resignation is on its way. */
  sending = false;
  #replying = false;
  #listener;
  #closed = new AbortController();
  /** Ends the present read, stream or wait for a retry. */
  #connection = new AbortController();
  #retryMs = FIRST_RETRY_MS;

  /**
   * @param {Game} game
   * @param {{update: (update: Update) => void, activity: () => void, gone: () => void}} listener
   */
  constructor(game, listener) {
    this.game = game;
    this.#listener = listener;
  }

  start() {
    const { signal } = this.#closed;
    addEventListener("online", () => this.#reread(), { signal });
    const onVisibility = () => (document.hidden ? this.#listen() : this.#reread(() => this.#mentionOtherTab()));
    document.addEventListener("visibilitychange", onVisibility, { signal });
    this.#listen();
    this.#replyIfDue();
  }

  close() {
    this.#closed.abort();
    this.#connection.abort();
  }

  /**
   * Sends a change, unless one is already on its way.
   * @param {(game: Game) => Promise<Update>} change
   */
  async send(change) {
    if (this.sending) return;
    this.sending = true;
    this.#listener.activity();
    try {
      this.#accept(await change(this.game));
    } catch (caught) {
      const error = asApiError(caught);
      if (this.#closed.signal.aborted) return;
      if (error.code === "version_conflict") notify(this.#conflictMessage);
      else if (error.status === 0) showTrouble(error);
      else if (error.status !== 404) notify(error.message);
      await this.#reread();
    } finally {
      this.sending = false;
      this.#listener.activity();
    }
  }

  get #conflictMessage() {
    return this.game.opponent === "remote" ? "The game moved on first. The board is up to date." : CHANGED_ELSEWHERE;
  }

  get #replyDue() {
    const { opponent, status, turn, you } = this.game;
    return opponent === "computer" && status === "playing" && turn === "north" && you.length > 0;
  }

  /**
   * @param {Update} update
   * @param {boolean} [latest] It is known to be newest, whatever its version: the server may be back from a backup.
   */
  #accept(update, latest = false) {
    if (this.#closed.signal.aborted || (update.game.version < this.game.version && !latest)) return;
    this.game = update.game;
    this.#listener.update(update);
    if (!this.#replyDue) clearTrouble();
    this.#replyIfDue();
  }

  async #replyIfDue() {
    if (!this.#replyDue || this.#replying) return;
    this.#replying = true;
    const answer = await api.reply(this.game).catch((error) => this.#fail(error));
    this.#replying = false;
    if (!answer) return;
    if (answer.game.version < this.game.version)
      this.#replyIfDue(); // a newer position overtook the answer
    else this.#acceptWithMoves(answer);
  }

  /** Drops whatever the connection was doing, and returns the signal for what it does next. */
  #renew() {
    this.#connection.abort();
    if (!this.#closed.signal.aborted) this.#connection = new AbortController();
    return this.#connection.signal;
  }

  #listen() {
    const signal = this.#renew();
    // A browser has six connections to a server, so a hidden tab holds one only while a friend may move.
    const awaitsFriend = this.game.opponent === "remote" && this.game.status !== "finished";
    if (signal.aborted || (document.hidden && !awaitsFriend)) return;
    const stream = api.watch(this.game);
    // A page cannot see heartbeats, so a stream that a change of network has cut looks just like a slow opponent.
    const renewal = setTimeout(() => this.#reread(), RENEW_STREAM_MS);
    signal.addEventListener("abort", () => {
      stream.close();
      clearTimeout(renewal);
    });
    stream.addEventListener("message", ({ data }) => this.#hear(JSON.parse(data)));
    stream.addEventListener("error", () => this.#retry());
  }

  /** @param {Update} event */
  #hear({ game, moves }) {
    if (!this.#replyDue) this.#retryMs = FIRST_RETRY_MS;
    const { version, you, invite } = this.game;
    if (game.version <= version) return;
    this.#mentionOtherTab();
    // A stream carries no token, so its events are a spectator's.
    this.#acceptWithMoves({ game: { ...game, you, invite }, moves });
  }

  /** Explains a change that came when only this player could have made one. */
  #mentionOtherTab() {
    const { you, opponent } = this.game;
    const expected = opponent === "remote" || this.sending || this.#replying || this.#replyDue;
    if (you.length > 0 && !expected) notify(CHANGED_ELSEWHERE);
  }

  /**
   * A stream's first event has no moves, and nor has a reply that another tab won. They are fetched, to be sown.
   * @param {Update} update
   */
  #acceptWithMoves(update) {
    const { game, moves } = update;
    const gap = game.version > this.game.version && game.history.length > this.game.history.length + moves.length;
    if (gap) this.#reread();
    else this.#accept(update);
  }

  /** @param {() => void} [onChanged] */
  async #reread(onChanged) {
    const signal = this.#renew();
    if (signal.aborted) return;
    const known = this.game;
    try {
      const game = await api.getGame(known.id);
      const missed = game.history.length > known.history.length && continues(game.history, known.history);
      const { moves } = missed ? await api.getMoves(game, known.history.length) : { moves: [] };
      if (signal.aborted) return;
      if (game.version > this.game.version) onChanged?.();
      this.#accept({ game, moves }, this.game === known);
      this.#listen();
    } catch (error) {
      if (!signal.aborted) this.#fail(error);
    }
  }

  /** @param {unknown} caught */
  #fail(caught) {
    const error = asApiError(caught);
    if (this.#closed.signal.aborted) return;
    if (error.status === 404) {
      this.close();
      this.#listener.gone();
      return;
    }
    if (error.temporary) showTrouble(error);
    this.#retry();
  }

  #retry() {
    const signal = this.#renew();
    setTimeout(() => signal.aborted || this.#reread(), this.#retryMs);
    this.#retryMs = Math.min(2 * this.#retryMs, LONGEST_RETRY_MS);
  }
}
