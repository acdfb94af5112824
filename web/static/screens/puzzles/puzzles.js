// The puzzles. An address names one by its id, or asks for the day's or for an unsolved one of some difficulty.

import { asApiError } from "../../api/http.js";
import { getPuzzle, listPuzzles } from "../../api/positions.js";
import { navigate, setAddress } from "../../router.js";
import { puzzleAddress } from "../../state/addresses.js";
import { ruleOf } from "../../state/position.js";
import { button, html } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { notify } from "../../ui/messages.js";
import { setTitle } from "../../ui/title.js";
import { capitalize } from "../../ui/words.js";
import { Challenge } from "../study/challenge.js";
import { changeProgress, progress, recordTry } from "./progress.js";

/** @import {Difficulty, Puzzle} from "../../api/positions.js" */

/** @type {Difficulty[]} */
const DIFFICULTIES = ["easy", "medium", "hard"];

/** @type {Record<Difficulty, string[]> | undefined} */
let catalogue;
let lastShown = "";

/** @param {import("../../router.js").Visit} visit */
export async function open({ params: { id }, signal }) {
  const daily = await getPuzzle("daily", signal);
  const wanted = id ?? (progress().solved.includes(daily.id) ? progress().difficulty : "daily");
  const difficulty = DIFFICULTIES.find((each) => each === wanted);
  const chosen = difficulty ? await chooseUnsolved(difficulty, signal) : wanted;
  const puzzle = chosen === "daily" ? daily : await getPuzzle(chosen, signal).catch(asApiError);
  setTitle("Puzzles");
  if (puzzle instanceof Error)
    return nothingHere("No such puzzle", `This link names “${chosen.slice(0, 24)}”, and no puzzle has that name.`);
  lastShown = puzzle.id;
  setAddress(puzzleAddress(puzzle.id));
  return pose(puzzle, puzzle.id === daily.id, signal);
}

/** @type {(title: string, text: string) => HTMLElement} */
const nothingHere = (title, text) =>
  html(
    "section.problem",
    html("h2", title),
    html("p.muted", text),
    html("div.actions", html("a.button.primary", { href: puzzleAddress("daily") }, "Puzzle of the day")),
  );

/** @type {(difficulty: Difficulty, signal: AbortSignal) => Promise<string>} */
async function chooseUnsolved(difficulty, signal) {
  catalogue ??= await listPuzzles(signal);
  changeProgress({ difficulty });
  const solved = new Set(progress().solved);
  for (const shelf of [difficulty, ...DIFFICULTIES]) {
    const unsolved = catalogue[shelf].filter((id) => !solved.has(id));
    if (unsolved.length === 0) continue;
    if (shelf !== difficulty) notify(`You have solved every ${difficulty} puzzle, so this one is ${shelf}.`);
    const fresh = unsolved.filter((id) => id !== lastShown);
    return fresh[Math.floor(Math.random() * fresh.length)] ?? lastShown;
  }
  notify("You have solved every puzzle. This is the puzzle of the day.");
  return "daily";
}

/** @type {(puzzle: Puzzle, isDaily: boolean, signal: AbortSignal) => HTMLElement} */
function pose(puzzle, isDaily, signal) {
  const { id, goal, difficulty } = puzzle;
  const tally = html("p.tally");
  function showTally() {
    const { streak, best, solved } = progress();
    const figure = (/** @type {number} */ count) => html("b", String(count));
    tally.replaceChildren("Streak ", figure(streak), " · Best ", figure(best), " · Solved ", figure(solved.length));
  }
  showTally();

  const shelves = ["daily", ...DIFFICULTIES].map((name) =>
    Object.assign(button({ name, label: capitalize(name), onPress: () => navigate(puzzleAddress(name)) }), {
      ariaPressed: String(name === (isDaily ? "daily" : difficulty)),
    }),
  );
  const below = html("div.footing", tally, html("div.shelves", { role: "group", "aria-label": "Puzzles" }, ...shelves));
  const onward = () => navigate(puzzleAddress(isDaily ? progress().difficulty : difficulty));
  const next = button({ name: "next", label: "Next", icon: ICONS.forward, key: "N", onPress: onward });

  const introduction = isDaily ? `The puzzle of the day is ${difficulty}. ` : "";
  const advice = progress().solved.includes(id)
    ? "You have solved it before."
    : "Play the whole turn, extra moves and all.";
  /** @type {import("../study/challenge.js").Task} */
  const task = {
    ...puzzle,
    rule: ruleOf(puzzle),
    title: goal === "win" ? "Find the one turn that wins" : "Find the one turn that draws",
    remark: introduction + advice,
    // Every other turn is proven to fall short.
    accepts: () => false,
    onOutcome(right) {
      recordTry(id, right);
      showTally();
    },
  };
  return new Challenge(task, { below, buttons: [next] }, signal).element;
}
