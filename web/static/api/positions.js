// The calls that need no game and no player. None of them changes anything, so each is repeated until it is answered.

import { clearTrouble, showTrouble } from "../ui/messages.js";
import { asApiError, Backoff, request } from "./http.js";

/** @import {Counts, Move, Preview, Side, Verdict} from "./games.js" */

/**
 * @typedef {{position: string, rule: string, moves?: number[]}} Question Moves to play from a position, under a rule.
 * @typedef {{
 *   start: string, position: string, board: Counts, turn?: Side, previews: Preview[], moves: Move[],
 *   result?: {winner: Side | "draw"},
 * }} Replay
 * @typedef {{pit: number, score: number, exact: boolean, wholeTurn: number[]}} ScoredMove
 * @typedef {{position: string, score: number, exact: boolean, bestTurn: number[], moves: ScoredMove[]}} Analysis
 * @typedef {"easy" | "medium" | "hard"} Difficulty
 * @typedef {{
 *   id: string, position: string, emptyCapture: boolean, difficulty: Difficulty, goal: "win" | "draw", solution: number[],
 * }} Puzzle
 */

/**
 * Fails only with a refusal. Once the signal aborts, the request is hung up on, which stops the server's search,
 * and the promise never settles, so no caller can act on an answer that is out of date.
 * @template T
 * @param {string} path
 * @param {AbortSignal} signal
 * @returns {Promise<T>}
 */
async function ask(path, signal) {
  const backoff = new Backoff();
  while (!signal.aborted) {
    const answer = await request("GET", path, { signal }).catch(asApiError);
    if (signal.aborted) break;
    if (answer?.temporary) {
      showTrouble(answer);
      await new Promise((resolve) => setTimeout(resolve, backoff.next(answer)));
      continue;
    }
    clearTrouble();
    if (answer instanceof Error) throw answer;
    return answer;
  }
  return new Promise(() => {});
}

/** @param {Question} question */
const parameters = ({ position, rule, moves }) =>
  `position=${encodeURIComponent(position)}${rule === "standard" ? "" : `&${rule}=true`}${moves ? `&moves=${moves}` : ""}`;

/** @type {(question: Question, signal: AbortSignal) => Promise<Replay>} */
export const replay = (question, signal) => ask(`/position?${parameters(question)}`, signal);

/** @type {(question: Question, timeMs: number, signal: AbortSignal) => Promise<Analysis>} */
export const analyse = (question, timeMs, signal) => ask(`/analysis?${parameters(question)}&timeMs=${timeMs}`, signal);

/** @type {(question: Question, signal: AbortSignal) => Promise<{moves: Verdict[]}>} */
export const review = (question, signal) => ask(`/review?${parameters(question)}`, signal);

/** @type {(id: string, signal: AbortSignal) => Promise<Puzzle>} The id may be "daily". */
export const getPuzzle = (id, signal) => ask(`/puzzles/${id}`, signal);

/** @type {(signal: AbortSignal) => Promise<Record<Difficulty, string[]>>} */
export const listPuzzles = (signal) => ask("/puzzles", signal);
