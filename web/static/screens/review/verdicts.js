// What a review makes of the engine's verdicts, and how it puts that.

import { other } from "../../state/position.js";
import { html } from "../../ui/dom.js";
import { seeds } from "../../ui/words.js";
import { describeScore } from "../study/words.js";

/** @import {Side, Verdict} from "../../api/games.js" */
/** @import {Labels} from "../../board/board.js" */

/** A seed that changes hands moves the score by two; less than that is noise in an estimate. @param {Verdict} verdict */
export const isMistake = ({ loss }) => loss >= 2;

/** Whether a move changed the result that best play would reach. @param {Verdict} verdict */
export const changedResult = (verdict) => isMistake(verdict) && Math.sign(verdict.score) < Math.sign(verdict.bestScore);

/** @param {number} score */
export const resultOf = (score) => ["loss", "draw", "win"][Math.sign(score) + 1];

/**
 * The index of the worst mistake, or -1. One that changed the result is worse than any that did not.
 * @param {Verdict[]} verdicts
 * @param {Side} [side] Only this side's.
 */
function worstMistake(verdicts, side) {
  const mistakes = verdicts.filter((verdict) => isMistake(verdict) && verdict.side === (side ?? verdict.side));
  mistakes.sort((a, b) => Number(changedResult(b)) - Number(changedResult(a)) || b.loss - a.loss);
  return verdicts.indexOf(mistakes[0]);
}

/**
 * The move that decided the game is the last that changed the result, provided that the game then ended that way, as one
 * that was given up may not have. Failing that, the move to look at is the worst mistake. `at` is -1 if there is none.
 * @param {Verdict[]} verdicts
 * @param {Side | "draw"} [winner] Absent for a line that goes on.
 */
export function keyMove(verdicts, winner) {
  const at = verdicts.findLastIndex(changedResult);
  if (at >= 0) {
    const { side, score } = verdicts[at];
    const expected = score === 0 ? "draw" : other(side);
    if (expected === (winner ?? expected)) return { at, decided: true };
  }
  return { at: worstMistake(verdicts), decided: false };
}

/** What a mistake did, as in "turned a win into a draw". @param {Verdict} verdict */
export function describeHarm(verdict) {
  const { bestScore, score, loss, exact } = verdict;
  if (!changedResult(verdict)) return `only lost ${exact ? "" : "about "}${seeds(loss)}`;
  return `${exact ? "" : "probably "}turned a ${resultOf(bestScore)} into a ${resultOf(score)}`;
}

/** @type {(labels: Labels, verdict: Verdict) => string} */
export function describeVerdict(labels, verdict) {
  const { side, pit, bestPit, exact } = verdict;
  const played = `${labels[side].name} played pit ${pit}`;
  if (isMistake(verdict)) return `${played}, a mistake that ${describeHarm(verdict)}. Pit ${bestPit} was better.`;
  return `${played}, ${exact ? "the best move" : "a good move"}. ${describeScore(labels, side, verdict)} with best play.`;
}

/** @type {(labels: Labels, verdicts: Verdict[], key: ReturnType<typeof keyMove>) => string} */
export function describeKeyMove(labels, verdicts, { at, decided }) {
  if (at < 0) return "No mistake was found.";
  const verdict = verdicts[at];
  const harm = `${labels[verdict.side].whose} pit ${verdict.pit} ${describeHarm(verdict)}.`;
  return `Move ${at + 1} ${decided ? "decided the game" : "was the worst mistake"}: ${harm}`;
}

/** Each side's mistakes, counted by kind. @type {(labels: Labels, verdicts: Verdict[], near: Side) => HTMLElement[]} */
export function tabulate(labels, verdicts, near) {
  const columns = ["Mistakes", "Changed the result", "Only lost seeds", "Worst move"];
  const rows = [near, other(near)].map((side) => {
    const mistakes = verdicts.filter((verdict) => verdict.side === side && isMistake(verdict));
    const grave = mistakes.filter(changedResult).length;
    const cells = [grave, mistakes.length - grave, worstMistake(verdicts, side) + 1 || "–"];
    return html(
      "tr",
      html("th", { scope: "row" }, labels[side].name),
      ...cells.map((cell) => html("td", String(cell))),
    );
  });
  const heads = columns.map((name) => html("th", { scope: "col" }, name));
  return [html("thead", html("tr", ...heads)), html("tbody", ...rows)];
}
