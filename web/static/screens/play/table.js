import * as api from "../../api/games.js";
import { Board, playablePits } from "../../board/board.js";
import { chime } from "../../board/sound.js";
import { navigate, reopen } from "../../router.js";
import { reviewAddress } from "../../state/addresses.js";
import { continues, isMyTurn, nearSide, pitsOf, storeOf, turnsOf } from "../../state/position.js";
import { lastSetup } from "../../state/preferences.js";
import { save } from "../../state/storage.js";
import { confirmFirst } from "../../ui/dialog.js";
import { html } from "../../ui/dom.js";
import { lazily } from "../../ui/loading.js";
import { announce, notifyError } from "../../ui/messages.js";
import * as words from "../../ui/words.js";
import { Clock } from "./clock.js";
import { drawInvite } from "./invite.js";
import { MoveList } from "./move-list.js";
import { Panels } from "./panels.js";
import { Session } from "./session.js";
import { startGame } from "./start.js";

/** @import {Game, Move, Place, Update} from "../../api/games.js" */
/** @import {Mark} from "../../board/board.js" */

const openNewGame = lazily(() => import("../../dialogs/new-game.js"));

/** One game being played or watched. The session has the server's state; the screen follows as seeds land. */
export class Table {
  #board;
  #animator;
  #session;
  #signal;
  #panels;
  #invite;
  #clock = new Clock();
  /** @type {MoveList | undefined} */
  #moveList;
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
   * @param {AbortSignal} signal
   */
  constructor(game, signal) {
    this.#signal = signal;
    this.#shown = game;
    this.#story = recap(game);
    this.#board = new Board(
      { counts: game.board, near: nearSide(game), onPress: (place) => this.play(place), onIdle: () => this.render() },
      signal,
    );
    const { animator } = this.#board;
    this.#animator = animator;
    let movesKnown = game.history.length;
    this.#session = new Session(game, {
      update: (update) => {
        // Moves that were taken back are not worth watching to their end.
        if (update.game.history.length < movesKnown) animator.skipAll();
        movesKnown = update.game.history.length;
        this.#clock.run(update.game);
        this.#moveList?.show(update.game);
        animator.enqueue(() => this.#present(update));
      },
      activity: () => this.render(),
      gone: reopen,
    });
    this.#panels = new Panels({
      undo: () => this.undo(),
      hint: () => this.askForHint(),
      moves: () => {
        this.#moveList = new MoveList(this.game);
      },
      resign: () => {
        const { you, turn = "south" } = this.game;
        const text = `${words.does(this.game, you.length === 1 ? you[0] : turn, "lose")} at once.`;
        confirmFirst({ title: "Resign this game?", text, action: "Resign" }, () => this.resign());
      },
      review: () => navigate(reviewAddress(game)),
      new: openNewGame,
      rematch: () => {
        const { opponent, level, emptyCapture, moveTimeMs } = game;
        return startGame({ ...lastSetup(), opponent, level, emptyCapture, moveTimeMs }).catch(notifyError);
      },
    });
    this.#invite = drawInvite(game, async () => {
      this.#session.close();
      await api.resign(this.game).catch(notifyError);
      save("lastGame", "");
      navigate("#/", { replace: true });
    });
    this.#board.element.append(this.#invite);
    this.element = html("div.board-screen.play", this.#board.element, this.#panels.status, this.#panels.toolbar);
    signal.addEventListener("abort", () => {
      this.#session.close();
      this.#clock.stop();
    });
    this.#clock.run(game);
    this.render();
    announce(`${this.#board.describe()} ${words.headline(game)}.`);
    this.#session.start();
  }

  get game() {
    return this.#session.game;
  }

  get #ready() {
    return !this.#animator.busy && !this.#session.sending && isMyTurn(this.game);
  }

  /** @param {Place} place */
  play({ side, pit }) {
    if (!this.#ready || pit > pitsOf(this.game.board)) return;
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
    if (this.#signal.aborted) return;
    const game = this.#shown;
    const sower = this.#sowing?.side;
    const { sending } = this.#session;
    const labels = words.labelsOf(game);
    if (this.#clock.side) labels[this.#clock.side].extra = this.#clock.element;
    this.#board.set({
      labels,
      seats: game.you,
      turn: sower ?? (game.status === "playing" ? game.turn : undefined),
      playable: this.#ready ? playablePits(game) : [],
      marks: this.#marks(),
    });
    this.#panels.showStatus(game, { sower, sending, detail: this.#hint?.text ?? this.#story });
    this.#panels.showControls(game, { undo: this.game.canUndo && !sending, hint: this.#ready });
    this.#invite.hidden = game.status !== "waiting" || !game.invite;
    this.element.dataset.version = sending ? "" : String(game.version);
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
    this.#board.set({ counts: game.board });
    this.render();
  }

  /** @returns {Mark[]} */
  #marks() {
    if (this.#sowing) return [{ side: this.#sowing.side, pit: this.#sowing.pit, kind: "last" }];
    const game = this.#shown;
    const winner = game.result?.winner;
    if (winner) return winner === "draw" ? [] : [{ ...storeOf(game.board, winner), kind: "winner", label: "Winner" }];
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
