// The fields that choose a board, a rule, a deal and a clock, for a game or a room.

import { flagsOf, ruleOf } from "../state/position.js";
import { html } from "../ui/dom.js";
import { choices, fillForm, readForm } from "../ui/forms.js";
import { RULE_NAMES } from "../ui/words.js";

/** @import {BoardChoice, Rule} from "../api/games.js" */

const ABOUT = {
  standard: "A last seed in your own empty pit captures the seeds opposite.",
  emptyCapture: "A last seed in your own empty pit is captured even with none opposite.",
  avalanche: "No captures. A last seed in a pit with seeds picks it up and sows on.",
  even: "Every pit starts with the same number.",
  random: "Uneven pits, the same on both sides.",
  fair: "Uneven pits, proven to be a draw with best play.",
};

/** Fair deals have been proven for these boards only. @param {BoardChoice} choice */
const hasFairDeals = ({ pits, seedsPerPit = 0, avalanche }) =>
  pits === 6 && seedsPerPit >= 3 && seedsPerPit <= 5 && !avalanche;

/** @type {(name: string, label: string, value: number) => [HTMLElement, HTMLSelectElement]} */
export function oneToTwelve(name, label, value) {
  const select = html("select", { name }, ...Array.from({ length: 12 }, (_, index) => html("option", `${index + 1}`)));
  select.value = String(value);
  return [html("label.field", label, select), select];
}

/** Its value is `moveTimeMs` in `readForm`, where 0 is no clock. */
export const clockField = () =>
  choices("moveTimeMs", "Time for each move", [
    [0, "No limit"],
    [30_000, "30 s"],
    [120_000, "2 min"],
    [86_400_000, "1 day"],
  ]);

/**
 * The usual numbers of seeds, and everything else behind "More".
 * @param {BoardChoice} initial
 * @param {BoardChoice["deal"]} [usualDeal] "More" starts open if it holds anything unusual.
 */
export function boardFields(initial, usualDeal = "even") {
  const { pits = 6, seedsPerPit = 4, deal = usualDeal } = initial;
  const seeds = choices("seedsPerPit", "Seeds in each pit", [
    [3, "3", "quick"],
    [4, "4", "usual"],
    [5, "5", "longer"],
    [6, "6", "classic"],
  ]);
  const [pitsField, anyPits] = oneToTwelve("pits", "Pits on each side", pits);
  const [seedsField, anySeeds] = oneToTwelve("seeds", "Seeds in each pit", seedsPerPit);
  const rules = choices("rule", "Rule", Object.entries(RULE_NAMES));
  const deals = choices("deal", "Deal", [
    ["even", "Even"],
    ["random", "Random"],
    ["fair", "Fair"],
  ]);
  const [aboutRule, aboutDeal] = [rules, deals].map((field) => field.appendChild(html("p.about")));
  const usual =
    pits === 6 && seedsPerPit >= 3 && seedsPerPit <= 6 && ruleOf(initial) === "standard" && deal === usualDeal;
  const more = html(
    "details",
    { open: !usual },
    html("summary", "More", html("small", "board size, rule, deal")),
    html("div.fields", html("div.pair", pitsField, seedsField), rules, deals),
  );
  fillForm(more, { rule: ruleOf(initial) });

  /** A fair deal comes back when the board allows it again. @type {unknown} */
  let wantedDeal = deal;
  deals.addEventListener("change", () => {
    wantedDeal = readForm(deals).deal;
  });

  function read() {
    const { rule, deal } = readForm(more);
    const size = { pits: Number(anyPits.value), seedsPerPit: Number(anySeeds.value) };
    return /** @type {Required<BoardChoice>} */ ({ ...size, ...flagsOf(/** @type {Rule} */ (rule)), deal });
  }

  function agree() {
    const fair = /** @type {HTMLInputElement} */ (deals.querySelector("[value=fair]"));
    fair.disabled = !hasFairDeals(read());
    fillForm(deals, { deal: fair.disabled && wantedDeal === "fair" ? "even" : wantedDeal });
    const choice = read();
    fillForm(seeds, choice);
    aboutRule.textContent = ABOUT[ruleOf(choice)];
    aboutDeal.textContent =
      ABOUT[choice.deal] + (fair.disabled ? " Fair deals need six pits, 3 to 5 seeds and captures." : "");
  }

  seeds.addEventListener("change", () => {
    anySeeds.value = String(readForm(seeds).seedsPerPit);
    agree();
  });
  more.addEventListener("change", agree);
  // Opening and scrolling in one step leaves no frame in which a second tap could miss.
  more.querySelector("summary")?.addEventListener("click", (event) => {
    event.preventDefault();
    more.toggleAttribute("open");
    more.scrollIntoView({ block: "nearest" });
  });
  agree();
  return { seeds, more, read };
}
