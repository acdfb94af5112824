// What the analysis board, the puzzles and the review say about scores and turns.

import { other } from "../../state/position.js";

/** @import {Side} from "../../api/games.js" */
/** @import {Labels} from "../../board/board.js" */

/** @type {Labels} */
export const COMPASS = { south: { name: "South", whose: "South’s" }, north: { name: "North", whose: "North’s" } };

/** A whole turn, as in "pit 3, then 6, 2". @param {number[]} pits */
export const spellTurn = ([first, ...rest]) => `pit ${first}${rest.length > 0 ? `, then ${rest.join(", ")}` : ""}`;

/**
 * What best play comes to, as in "North wins by 4". Only a proof speaks of winning.
 * @param {Labels} labels
 * @param {Side} side From whom the score is seen.
 * @param {{score: number, exact: boolean}} value
 */
export function describeScore(labels, side, { score, exact }) {
  if (score === 0) return exact ? "It is a draw" : "It is about level";
  const { name, whose } = labels[score > 0 ? side : other(side)];
  const verb = (exact ? "win" : "lead") + (whose === "your" ? "" : "s");
  return `${name} ${verb} by ${exact ? "" : "about "}${Math.abs(score)}`;
}
