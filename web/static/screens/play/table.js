import { getHint } from "../../api/games.js";
import { Board, playablePits } from "../../board/board.js";
import { chime } from "../../board/sound.js";
import { reopen } from "../../router.js";
import { continues, isMyTurn, nearSide, pitsOf, turnsOf } from "../../state/position.js";
import { announce, notifyError } from "../../ui/messages.js";
import * as words from "../../ui/words.js";
import * as changes from "./changes.js";
import { Clock } from "./clock.js";
import { Session } from "./session.js";
import { describeJump, labelsWithPresence, marksOf, recap } from "./story.js";

/** @import {Game, Move, Place, Side, Update} from "../../api/games.js" */
/** @import {Mark} from "../../board/board.js" */

/** With less than this on a player's clock, sowing is hurried, and cut short after the longest delay. */
const SHORT_CLOCK_MS = 300_000;
const LONGEST_DELAY_MS = 1500;

/** One game's board. The session has the server's state; the board follows it as the seeds land. */
export class Table {
  board;
  session;
  /** The game as drawn. */
  shown;
  #signal;
  #listener;
  #clock = new Clock();
  /** The move being sown. @type {Move | undefined} */
  #sowing;
  /** What happened last, in words. */
  #story;
  /** @type {{pit?: number, text: string} | undefined} */
  #hint;
  #movesKnown;
  #cutShort = 0;

  /**
   * @param {Update} start The game, and its last move if it has any.
   * @param {{heard: (game: Game) => void, drawn: () => void}} listener
   * @param {AbortSignal} signal
   */
  constructor({ game, moves }, listener, signal) {
    this.shown = game;
    this.#listener = listener;
    this.#signal = signal;
    this.#story = recap(game, moves.at(-1));
    this.#movesKnown = game.history.length;
    this.board = new Board(
      { counts: game.board, onPress: (place) => this.#play(place), onIdle: () => this.render() },
      signal,
    );
    this.session = new Session(
      game,
      {
        update: (update) => this.#hear(update),
        activity: () => this.render(),
        unreachable: () => this.#clock.stop(),
        gone: reopen,
      },
      signal,
    );
    this.#clock.run(game);
    signal.addEventListener("abort", () => this.#clock.stop());
  }

  /** Whether a move can be chosen now. */
  get ready() {
    return !this.board.busy && !this.session.sending && isMyTurn(this.session.game);
  }

  /** What the status should say. */
  get activity() {
    return {
      sower: this.#sowing?.side,
      sending: this.session.outbox.waiting.at(0),
      detail: this.#hint?.text ?? this.#story,
    };
  }

  /** Sends an undo or a resignation, which does not wait for the sowing. @param {changes.Change} change */
  interrupt(change) {
    this.board.animator.skipAll();
    this.session.outbox.add(change);
  }

  /** Reports whether the hint was given. */
  async askForHint() {
    if (!this.#hint) {
      const asking = { text: "Looking for the best move…" };
      this.#hint = asking;
      this.render();
      const hint = await getHint(this.session.game).catch((error) => {
        if (this.#hint === asking) notifyError(error);
      });
      if (this.#hint !== asking) return false; // the game has moved on
      this.#hint = hint ? { pit: hint.bestPit, text: words.describeHint(hint) } : undefined;
      this.render();
    }
    if (this.#hint) announce(this.#hint.text);
    return Boolean(this.#hint?.pit);
  }

  render() {
    if (this.#signal.aborted) return;
    const game = this.shown;
    const labels = labelsWithPresence(this.session.game);
    if (this.#clock.side) labels[this.#clock.side].extra = this.#clock.element;
    this.board.set({
      labels,
      near: nearSide(game),
      seats: game.you,
      turn: this.#sowing?.side ?? (game.status === "playing" ? game.turn : undefined),
      playable: this.ready ? playablePits(game) : [],
      marks: this.#marks(),
    });
    this.#listener.drawn();
  }

  /** @param {Place} place */
  #play(place) {
    const { game, outbox } = this.session;
    if (!this.ready || place.pit > pitsOf(game.board)) return;
    if (place.side === game.turn && game.previews?.some(({ pit }) => pit === place.pit)) {
      outbox.add(changes.move(place));
      return;
    }
    const row = this.board.describeRow(/** @type {Side} */ (game.turn));
    this.#tell(place.side === game.turn ? "That pit is empty. Choose one with seeds." : `Choose a pit in the ${row}.`);
    this.render();
  }

  /** @param {Update} update */
  #hear(update) {
    const { game } = update;
    const { animator } = this.board;
    // Moves that were taken back are not worth watching to their end.
    if (game.history.length < this.#movesKnown) animator.skipAll();
    this.#movesKnown = game.history.length;
    this.#clock.run(game);
    animator.hurried = isMyTurn(game) && (game.remainingMs ?? Infinity) < SHORT_CLOCK_MS;
    clearTimeout(this.#cutShort);
    if (animator.hurried) this.#cutShort = setTimeout(() => animator.skipAll(), LONGEST_DELAY_MS);
    this.#listener.heard(game);
    if (this.#signal.aborted) return;
    // News of who is connected must not make the board busy, or it could swallow a tap.
    if (game.version === this.shown.version && !this.board.busy) this.#draw(game);
    else animator.enqueue(() => this.#present(update));
  }

  /** @param {Update} update */
  async #present({ game, moves }) {
    const before = this.shown;
    // A finished game's version also rises when a rematch is offered.
    const sameResult = before.result && game.result && before.position === game.position;
    if (game.version === before.version || sameResult) {
      this.#draw(game);
      return;
    }
    this.#hint = undefined;
    const fresh = moves.filter(({ index }) => index >= before.history.length && index < game.history.length);
    const expected = [...before.history, ...fresh];
    if (fresh.length > 0 && expected.length === game.history.length && continues(game.history, expected)) {
      for (const move of fresh) await this.#sow(game, move);
      if (words.describeForfeit(game)) this.#tell(words.describeForfeit(game));
    } else {
      this.#tell(describeJump(before, game));
    }
    this.#draw(game);
    const turnBegins = isMyTurn(game) && (game.turn !== before.turn || !isMyTurn(before));
    if (game.result || turnBegins) announce(`${words.headline(game)}.`);
    if (before.status === "waiting" && game.status === "playing") chime();
    const winner = game.you.find((side) => side === game.result?.winner);
    if (winner) this.board.animator.celebrate(winner);
  }

  /** @type {(game: Game, move: Move) => Promise<void>} */
  async #sow(game, move) {
    const { animator } = this.board;
    const turn = turnsOf(game.history.slice(0, move.index + 1)).at(-1) ?? [move];
    if (game.you.includes(move.side)) this.#story = "Tap the board to skip ahead.";
    else if (move.index === 0) this.#story = "";
    this.#sowing = move;
    this.render();
    if (!game.you.includes(move.side)) await animator.pause();
    await animator.sow(move, () => {
      this.#story = words.describeTurn(game, turn, move);
      announce(words.describeTurn(game, [move], move));
      this.render();
    });
    this.#sowing = undefined;
  }

  /** @param {string} story */
  #tell(story) {
    this.#story = story;
    if (story) announce(story);
  }

  /** @param {Game} game */
  #draw(game) {
    this.shown = game;
    this.board.set({ counts: game.board });
    this.render();
  }

  /** @returns {Mark[]} */
  #marks() {
    if (this.#sowing) return [{ side: this.#sowing.side, pit: this.#sowing.pit, kind: "last" }];
    const marks = marksOf(this.shown);
    const [side, pit] = [this.shown.turn, this.#hint?.pit];
    if (side && pit) marks.push({ side, pit, kind: "best", label: "Hint" });
    const place = this.session.outbox.waiting.at(0)?.place;
    if (place) marks.push({ ...place, kind: "sending", label: "Sending" });
    return marks;
  }
}
