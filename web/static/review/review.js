import { getReview } from "../api/games.js";
import { asApiError } from "../api/http.js";
import { showOwners } from "../play/panels.js";
import { nearSide, other, parseCounts, swapSides } from "../state/position.js";
import { byId, enable, inputById } from "../ui/dom.js";
import { describeForfeit, does, headline, nameOf, seeds } from "../ui/words.js";
import { drawGraph } from "./graph.js";

/** @import {Game, Move, Setup, Verdict} from "../api/games.js" */
/** @import {Animator} from "../board/animator.js" */
/** @import {Board, Mark} from "../board/board.js" */

/** A seed that changes hands moves the score by two; less than that is noise in an estimate. @param {Verdict} verdict */
const isMistake = ({ loss }) => loss >= 2;

/** Steps through a finished game. The board shows the position before move `at`, and what was played there. */
export class Review {
  #board;
  #animator;
  #moves;
  #closed = false;
  #at = 0;
  /** @type {Verdict[]} */
  #verdicts = [];

  /**
   * @param {Game} game
   * @param {Move[]} moves
   * @param {{board: Board, animator: Animator}} stage
   */
  constructor(game, moves, { board, animator }) {
    this.game = game;
    this.#moves = moves;
    this.#board = board;
    this.#animator = animator;
    byId("graph-near").textContent = `${nameOf(game, nearSide(game))}\nahead`;
    byId("graph-far").textContent = `${nameOf(game, other(nearSide(game)))}\nahead`;
    inputById("review-position").max = String(moves.length);
    document.title = "Review · Kalah";
    this.goTo(0);
    this.#analyze();
  }

  close() {
    this.#closed = true;
  }

  /** @param {number} index */
  goTo(index) {
    this.#animator.skipAll();
    this.#at = index;
    const counts = parseCounts(this.#position);
    this.#animator.enqueue(() => {
      this.#board.face(this.game);
      this.#board.draw(counts);
    });
    this.render();
  }

  back() {
    this.goTo(this.#at - 1);
  }

  forward() {
    this.#animator.skipAll();
    const move = this.#moves[this.#at++];
    this.#animator.enqueue(() => this.#animator.sow(move));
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
    if (this.#closed) return;
    const { game } = this;
    const total = this.#moves.length;
    const move = this.#moves.at(this.#at);
    const title = move ? `Move ${this.#at + 1} of ${total}` : headline(game);
    const slider = inputById("review-position");
    slider.value = String(this.#at);
    slider.setAttribute("aria-valuetext", title);
    byId("graph").style.setProperty("--at", String(this.#at / total));
    for (const [id, text] of Object.entries({ "review-title": title, "review-comment": this.#comment() })) {
      // Writing the same words again would have them read out again.
      if (byId(id).textContent !== text) byId(id).textContent = text;
    }
    enable(byId("review-back"), this.#at > 0);
    enable(byId("review-forward"), Boolean(move));
    enable(byId("review-mistake"), this.#verdicts.some(isMistake));
    enable(byId("review-play"), Boolean(move) || Boolean(describeForfeit(game)));
    byId("board").setAttribute("aria-busy", String(this.#animator.busy));
    showOwners(game, move?.side);
    this.#board.offer([]);
    this.#board.mark(this.#animator.busy ? [] : this.#marks());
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
    const plot = byId("graph-plot");
    plot.textContent = "Analysing the game…";
    const answer = await getReview(this.game).catch(asApiError);
    if (this.#closed) return;
    if (answer instanceof Error) {
      plot.textContent = answer.message;
      if (answer.temporary) setTimeout(() => this.#closed || this.#analyze(), 3000);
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
