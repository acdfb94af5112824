// The rule that How to play explains: that of the board on the screen.

import { screenSignal } from "../router.js";

/** @import {Rule} from "../api/games.js" */

/** @type {{rule: Rule, until: AbortSignal} | undefined} */
let inForce;

/** Holds until the screen is left. @param {Rule} rule */
export function setRuleInForce(rule) {
  inForce = { rule, until: screenSignal() };
}

export const ruleInForce = () => (inForce && !inForce.until.aborted ? inForce.rule : "standard");
