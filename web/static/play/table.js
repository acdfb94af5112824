import * as api from "../api/games.js";
import { chime } from "../board/sound.js";
import { continues, isMyTurn, nearSide, STORE, turnsOf } from "../state/position.js";
import { announce, notifyError } from "../ui/messages.js";
import * as words from "../ui/words.js";
import { runClock } from "./clock.js";
import { showInvite } from "./invite.js";
import { showControls, showOwners, showStatus } from "./panels.js";
import { Session } from "./session.js";

/** @import {Game, Move, Place, Update} from "../api/games.js" */
/** @import {Animator} from "../board/animator.js" */
/** @import {Board, Mark} from "../board/board.js" */

/** One game being played or watched. The session has the server's state; the screen follows as seeds land. */
export class Table {
  #board;
  #animator;
  #session;
  #closed = false;
  /** The game as drawn. */
  #shown;
  /** The move being sown. @type {Move | undefined} */
  #sowing;
  /** What happened last, in words. */
  #story = "";
  /** @type {{pit?: number, text: string} | undefined} */
  #hint;

  /**
   * @param {Game} game
   * @param {{board: Board, animator: Animator, onGone: () => void}} stage
   */
  constructor(game, { board, animator, onGone }) {
    this.#board = board;
    this.#animator = animator;
    this.#shown = game;
    let movesKnown = game.history.length;
    this.#session = new Session(game, {
      update: (update) => {
        // Moves that were taken back are not worth watching to their end.
        if (update.game.history.length < movesKnown) animator.skipAll();
        movesKnown = update.game.history.length;
        runClock(update.game);
        animator.enqueue(() => this.#present(update));
      },
      activity: () => this.render(),
      gone: onGone,
    });
    runClock(game);
    animator.enqueue(() => {
      this.#story = recap(game);
      this.#draw(game);
      announce(`${words.describeBoard(game)} ${words.headline(game)}.`);
    });
    this.#session.start();
  }

  get game() {
    return this.#session.game;
  }

  get #ready() {
    return !this.#animator.busy && !this.#session.sending && isMyTurn(this.game);
  }

  close() {
    this.#closed = true;
    this.#session.close();
    runClock();
    showInvite();
  }

  /** @param {Place} place */
  play({ side, pit }) {
    if (!this.#ready) return;
    const { turn, previews } = this.game;
    if (side === turn && previews?.some((preview) => preview.pit === pit)) {
      this.#session.send((game) => api.move(game, pit));
      return;
    }
    const row = turn === nearSide(this.game) ? "bottom" : "top";
    this.#story = side === turn ? "That pit is empty. Choose one with seeds." : `Choose a pit in the ${row} row.`;
    announce(this.#story);
    this.render();
  }

  undo() {
    this.#interrupt(api.undo);
  }

  resign() {
    this.#interrupt(api.resign);
  }

  /** @param {(game: api.Target) => Promise<Update>} change */
  #interrupt(change) {
    this.#animator.skipAll();
    // The opponent's move may land first, which changes nothing about what was meant.
    this.#session.send((game) => change(isMyTurn(game) || game.result ? game : { id: game.id }));
  }

  async askForHint() {
    if (this.#hint) {
      announce(this.#hint.text);
      return;
    }
    const asking = { text: "Looking for the best move…" };
    this.#hint = asking;
    this.render();
    const hint = await api.getHint(this.game).catch((error) => {
      if (this.#hint === asking) notifyError(error);
    });
    if (this.#hint !== asking) return; // the game has moved on
    this.#hint = hint ? { pit: hint.bestPit, text: words.describeHint(hint) } : undefined;
    if (this.#hint) announce(this.#hint.text);
    this.render();
  }

  render() {
    if (this.#closed) return;
    const game = this.#shown;
    const sower = this.#sowing?.side;
    const busy = this.#animator.busy || this.#session.sending;
    this.#board.offer(game.you, game.turn, this.#ready ? game.previews : []);
    this.#board.mark(this.#marks());
    showOwners(game, sower ?? (game.status === "playing" ? game.turn : undefined));
    showStatus(game, { sower, busy, sending: this.#session.sending, detail: this.#hint?.text ?? this.#story });
    showControls(game, { undo: this.game.canUndo && !this.#session.sending, hint: this.#ready });
    showInvite(game);
  }

  /** @param {Update} update */
  async #present({ game, moves }) {
    const before = this.#shown;
    if (game.version === before.version) {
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
    if (before.status === "waiting") chime();
    const winner = game.you.find((side) => side === game.result?.winner);
    if (winner) this.#animator.celebrate(winner);
  }

  /** @type {(game: Game, move: Move) => Promise<void>} */
  async #sow(game, move) {
    const turn = turnsOf(game.history.slice(0, move.index + 1)).at(-1) ?? [move];
    if (game.you.includes(move.side)) this.#story = "Tap the board to skip ahead.";
    else if (move.index === 0) this.#story = "";
    this.#sowing = move;
    this.render();
    if (!game.you.includes(move.side)) await this.#animator.pause();
    await this.#animator.sow(move, () => {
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
    this.#shown = game;
    this.#board.face(game);
    this.#board.draw(game.board);
    this.render();
  }

  /** @returns {Mark[]} */
  #marks() {
    if (this.#sowing) return [{ side: this.#sowing.side, pit: this.#sowing.pit, kind: "last" }];
    const game = this.#shown;
    const winner = game.result?.winner;
    if (winner) return winner === "draw" ? [] : [{ side: winner, pit: STORE, kind: "winner", label: "Winner" }];
    const theirs = turnsOf(game.history).findLast(([{ side }]) => !words.isYou(game, side)) ?? [];
    /** @type {Mark[]} */
    const marks = theirs.map((move) =>
      move === theirs.at(-1) ? { ...move, kind: "last", label: "Last" } : { ...move, kind: "earlier" },
    );
    const pit = this.#hint?.pit;
    if (pit && game.turn) marks.push({ side: game.turn, pit, kind: "best", label: "Hint" });
    return marks;
  }
}

/** What happened last, for someone who has just arrived. @param {Game} game */
function recap(game) {
  const turn = turnsOf(game.history).at(-1);
  return words.describeForfeit(game) || (turn ? words.describeTurn(game, turn) : words.describeStart(game));
}

/** Explains a change that is not a run of new moves. @type {(before: Game, game: Game) => string} */
function describeJump(before, game) {
  if (game.result) return recap(game);
  if (before.status === "waiting") return `${words.nameOf(game, "north")} joined the game.`;
  if (!continues(before.history, game.history)) return recap(game);
  return game.history.length < before.history.length ? "Move taken back." : "The game goes on.";
}
