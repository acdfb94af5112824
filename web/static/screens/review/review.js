import { findGame, getMoves, getReview } from "../../api/games.js";
import { asApiError } from "../../api/http.js";
import { Board } from "../../board/board.js";
import { navigate } from "../../router.js";
import { gameAddress } from "../../state/addresses.js";
import { nearSide, other, parseCounts, swapSides } from "../../state/position.js";
import { button, enable, html, setText } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { useStyles } from "../../ui/loading.js";
import { notifyError } from "../../ui/messages.js";
import { setTitle } from "../../ui/title.js";
import { describeForfeit, does, headline, labelsOf, nameOf, seeds } from "../../ui/words.js";
import { startGame } from "../play/start.js";
import { drawGraph } from "./graph.js";

/** @import {Game, Move, Setup, Verdict} from "../../api/games.js" */
/** @import {Mark} from "../../board/board.js" */

useStyles(import.meta.resolve("./review.css"));

const MISTAKE_ICON = "M12 4 3 20h18ZM12 11v3m0 3v.1";

/** @param {import("../../router.js").Visit} visit */
export async function open({ params: { id }, signal }) {
  const game = await findGame(id);
  signal.throwIfAborted();
  if (!game?.result || game.history.length === 0) {
    navigate(gameAddress({ id }), { replace: true });
    throw signal.reason;
  }
  const { moves } = await getMoves(game, 0);
  signal.throwIfAborted();
  return new Review(game, moves, signal).element;
}

/** A seed that changes hands moves the score by two; less than that is noise in an estimate. @param {Verdict} verdict */
const isMistake = ({ loss }) => loss >= 2;

/** Steps through a finished game. The board shows the position before move `at`, and what was played there. */
class Review {
  #board;
  #moves;
  #signal;
  #title = html("h2");
  #remark = html("p");
  #plot = html("div.plot");
  #slider = html("input", { type: "range", "aria-label": "Position in the game", min: 0 });
  #graph;
  #buttons = {
    back: button({
      name: "back",
      label: "Back",
      icon: ICONS.back,
      key: "ArrowLeft",
      onPress: () => this.goTo(this.#at - 1),
    }),
    forward: button({
      name: "forward",
      label: "Next",
      icon: ICONS.forward,
      key: "ArrowRight",
      onPress: () => this.forward(),
    }),
    mistake: button({
      name: "mistake",
      label: "Mistake",
      icon: MISTAKE_ICON,
      key: "M",
      onPress: () => this.nextMistake(),
    }),
    play: button({
      name: "play",
      label: "Play on",
      icon: ICONS.play,
      onPress: () => startGame(this.continuation).catch(notifyError),
    }),
    close: button({
      name: "close",
      label: "Close",
      icon: ICONS.close,
      key: "R",
      onPress: () => navigate(gameAddress(this.game)),
    }),
  };
  #at = 0;
  /** @type {Verdict[]} */
  #verdicts = [];

  /**
   * @param {Game} game
   * @param {Move[]} moves
   * @param {AbortSignal} signal
   */
  constructor(game, moves, signal) {
    this.game = game;
    this.#moves = moves;
    this.#signal = signal;
    const near = nearSide(game);
    const counts = parseCounts(game.start);
    this.#board = new Board({ counts, near, labels: labelsOf(game), onIdle: () => this.render() }, signal);
    const legend = [near, other(near)].map((side) => html("small", `${nameOf(game, side)}\nahead`));
    this.#graph = html("div.graph", ...legend, this.#plot, this.#slider);
    this.#slider.max = String(moves.length);
    this.#slider.addEventListener("input", () => this.goTo(this.#slider.valueAsNumber));
    this.element = html(
      "div.board-screen.review",
      this.#board.element,
      html("div.status", { "aria-live": "polite" }, this.#title, this.#remark),
      this.#graph,
      html("div.toolbar", ...Object.values(this.#buttons)),
    );
    setTitle("Review");
    this.render();
    this.#analyze();
  }

  /** @param {number} index */
  goTo(index) {
    this.#at = index;
    this.#board.show(parseCounts(this.#position));
    this.render();
  }

  forward() {
    this.#board.animator.skipAll();
    this.#board.play(this.#moves[this.#at++]);
    this.render();
  }

  /** Goes to the next mistake, and from the last back to the first. */
  nextMistake() {
    const next = this.#verdicts.findIndex((verdict, index) => index > this.#at && isMistake(verdict));
    this.goTo(next < 0 ? this.#verdicts.findIndex(isMistake) : next);
  }

  /** @returns {Setup} A game from the position shown. Its creator is south, so a north viewer's rows are swapped. */
  get continuation() {
    const { opponent, level, emptyCapture } = this.game;
    const position = nearSide(this.game) === "south" ? this.#position : swapSides(this.#position);
    return { opponent: opponent === "local" ? "local" : "computer", level, emptyCapture, position };
  }

  render() {
    if (this.#signal.aborted) return;
    const { game } = this;
    const total = this.#moves.length;
    const move = this.#moves.at(this.#at);
    const title = move ? `Move ${this.#at + 1} of ${total}` : headline(game);
    this.#slider.value = String(this.#at);
    this.#slider.setAttribute("aria-valuetext", title);
    this.#graph.style.setProperty("--at", String(this.#at / total));
    setText(this.#title, title);
    setText(this.#remark, this.#comment());
    enable(this.#buttons.back, this.#at > 0);
    enable(this.#buttons.forward, Boolean(move));
    enable(this.#buttons.mistake, this.#verdicts.some(isMistake));
    enable(this.#buttons.play, Boolean(move) || Boolean(describeForfeit(game)));
    this.#board.set({ turn: move?.side, marks: this.#board.busy ? [] : this.#marks() });
  }

  get #position() {
    return this.#moves[this.#at - 1]?.position ?? this.game.start;
  }

  /** @returns {Mark[]} */
  #marks() {
    const move = this.#moves.at(this.#at);
    const verdict = this.#verdicts.at(this.#at);
    if (!move) return [];
    /** @type {Mark[]} */
    const marks = [{ side: move.side, pit: move.pit, kind: "last", label: "Played" }];
    if (verdict && isMistake(verdict)) {
      marks.push({ side: move.side, pit: verdict.bestPit, kind: "best", label: "Better" });
    }
    return marks;
  }

  #comment() {
    const { game } = this;
    const move = this.#moves.at(this.#at);
    if (!move) return `${describeForfeit(game)} ${this.#summary()}`.trim();
    const played = `${nameOf(game, move.side)} played pit ${move.pit}`;
    const verdict = this.#verdicts.at(this.#at);
    if (!verdict) return `${played}.`;
    const { side, score, loss, bestPit, exact } = verdict;
    const about = exact ? "" : "about ";
    if (isMistake(verdict)) return `${played}, a mistake. Pit ${bestPit} was better by ${about}${seeds(loss)}.`;
    const lead = `${does(game, score > 0 ? side : other(side), "lead")} by ${about}${Math.abs(score)}`;
    return `${played}, ${exact ? "the best move" : "a good move"}. ${score ? lead : "The game is level"} with best play.`;
  }

  #summary() {
    if (this.#verdicts.length === 0) return "";
    const near = nearSide(this.game);
    const tally = [near, other(near)].map((side) => {
      const mistakes = this.#verdicts.filter((verdict) => verdict.side === side && isMistake(verdict));
      return `${nameOf(this.game, side)} ${mistakes.length}`;
    });
    return `Mistakes: ${tally.join(", ")}.`;
  }

  async #analyze() {
    const plot = this.#plot;
    plot.textContent = "Analysing the game…";
    const answer = await getReview(this.game).catch(asApiError);
    if (this.#signal.aborted) return;
    if (answer instanceof Error) {
      plot.textContent = answer.message;
      if (answer.temporary) setTimeout(() => this.#signal.aborted || this.#analyze(), 3000);
      return;
    }
    this.#verdicts = answer.moves;
    const near = nearSide(this.game);
    /** @type {import("./graph.js").GraphPoint[]} */
    const points = answer.moves.map((verdict) => {
      const row = verdict.side === near ? "near" : "far";
      return {
        score: row === "near" ? verdict.bestScore : -verdict.bestScore,
        mistake: isMistake(verdict) ? row : undefined,
      };
    });
    const last = answer.moves.at(-1);
    if (last) points.push({ score: last.side === near ? last.score : -last.score });
    plot.replaceChildren(drawGraph(points));
    this.render();
  }
}
