// Reads the line of moves in an address that analysisAddress wrote, and that may have been damaged on its way.

import { asApiError } from "../../api/http.js";
import { replay } from "../../api/positions.js";
import { RULE_NAMES } from "../../ui/words.js";

/** @import {Rule, Side} from "../../api/games.js" */

const PARTS = ["position", "rule", "moves", "at", "near", "edit", "retry"];

/** Enough of a wrong value to know it by. @param {string} text */
const quote = (text) => `“${text.slice(0, 24)}”`;

/**
 * Returns as much of the line as can be played, and a sentence for each fault. There is no line if the position or the
 * rule is wrong. The position's own fault is left to the set-up screen, which can mark it.
 * @param {URLSearchParams} query
 * @param {AbortSignal} signal
 */
export async function readLink(query, signal) {
  // A link copied from a message often has the sentence's punctuation stuck to it.
  const part = (/** @type {string} */ name) => query.get(name)?.replace(/[\s.,;:!?)]+$/, "") ?? "";
  const faults = [...query.keys()]
    .filter((name) => !PARTS.includes(name))
    .map((name) => `It has a part called ${quote(name)}, which means nothing here and was left out.`);

  const rules = /** @type {Rule[]} */ (Object.keys(RULE_NAMES));
  const rule = rules.find((each) => each.toLowerCase() === (part("rule") || "standard").toLowerCase());
  if (!rule) faults.push(`It names the rule ${quote(part("rule"))}, but the rules are ${rules.join(", ")}.`);
  /** @type {Side} */
  const near = part("near") === "north" ? "north" : "south";
  const position = part("position");
  if (!position && part("moves")) faults.push("It has moves, but no position to play them from.");
  if (!rule || !position || query.has("edit")) return { faults, rule, near, at: 0 };

  const words = part("moves").match(/[^\s,]+/g) ?? [];
  const playUpTo = (/** @type {number} */ end) =>
    replay({ position, rule, moves: words.slice(0, end).map(Number) }, signal).catch(asApiError);
  let wrong = words.findIndex((word) => !/^\d\d?$/.test(word));
  let fault = wrong < 0 ? "" : `Move ${wrong + 1} is ${quote(words[wrong])}, which is not a pit.`;
  let answer = await playUpTo(wrong < 0 ? words.length : wrong);
  if (answer instanceof Error && answer.code === "illegal_move") {
    wrong = /** @type {{moveIndex: number}} */ (answer.problem).moveIndex;
    fault = answer.message;
    answer = await playUpTo(wrong);
  }
  if (answer instanceof Error) return { faults, rule, near, at: 0 };
  if (fault) faults.push(`${fault} The line is shown up to there.`);

  const { start, moves } = answer;
  const place = part("at") || String(words.length);
  const known = /^\d+$/.test(place) && Number(place) <= words.length;
  if (!known) faults.push(`Its place in the line is ${quote(place)}, but it must be from 0 to ${words.length}.`);
  return {
    faults,
    rule,
    near,
    at: Math.min(known ? Number(place) : Infinity, moves.length),
    line: { start, rule, moves },
  };
}
