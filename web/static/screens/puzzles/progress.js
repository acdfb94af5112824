// What this browser has solved. It is read afresh each time, since another tab may have changed it.

import { load, save } from "../../state/storage.js";

/**
 * @typedef {object} Progress
 * @property {string[]} solved
 * @property {string[]} missed Tried and failed, or given away, and not solved yet.
 * @property {number} streak How many puzzles in a row were solved at the first try.
 * @property {number} best The longest streak.
 * @property {import("../../api/positions.js").Difficulty} difficulty The one last chosen.
 */

/** @returns {Progress} */
export const progress = () => ({
  solved: [],
  missed: [],
  streak: 0,
  best: 0,
  difficulty: "easy",
  ...load("puzzles", {}),
});

/** @param {Partial<Progress>} change */
export const changeProgress = (change) => save("puzzles", { ...progress(), ...change });

/**
 * Counts a try. Only a puzzle's first try touches the streak, also after a reload.
 * @type {(id: string, right: boolean) => void}
 */
export function recordTry(id, right) {
  const { solved, missed, streak: before, best } = progress();
  if (solved.includes(id)) return;
  const others = missed.filter((each) => each !== id);
  const streak = missed.includes(id) ? before : right ? before + 1 : 0;
  const lists = right ? { solved: [...solved, id], missed: others } : { missed: [...others, id] };
  changeProgress({ ...lists, streak, best: Math.max(best, streak) });
}
