import { other } from "../../state/position.js";
import { load, save } from "../../state/storage.js";
import { button } from "../../ui/dom.js";
import { RULE_NAMES } from "../../ui/words.js";
import { COMPASS } from "../study/words.js";

/** @import {Rule, Side} from "../../api/games.js" */
/** @import {Board, Labels} from "../../board/board.js" */

const FLIP_ICON = "M8 20V4M4 8l4-4 4 4M16 4v16m-4-4 4 4 4-4";
const UPRIGHT_ICON = "M9 3h6a3 3 0 0 1 3 3v12a3 3 0 0 1-3 3H9a3 3 0 0 1-3-3V6a3 3 0 0 1 3-3M12 7v10";

/** The sides' names, and the rule unless it is the usual one. @type {(rule: Rule) => Labels} */
export const labelsFor = (rule) => ({
  ...COMPASS,
  south: { ...COMPASS.south, note: rule === "standard" ? "" : RULE_NAMES[rule] },
});

/** How the analysis board faces. The near side belongs to a link, and standing upright is this browser's habit. */
export class View {
  #board;
  #onChange;
  buttons = [
    button({ name: "flip", label: "Flip", icon: FLIP_ICON, key: "F", onPress: () => this.#flip() }),
    button({ name: "upright", label: "Upright", icon: UPRIGHT_ICON, key: "U", onPress: () => this.#stand() }),
  ];

  /**
   * @param {Board} board
   * @param {Side} near
   * @param {() => void} onChange
   */
  constructor(board, near, onChange) {
    this.#board = board;
    this.near = near;
    this.#onChange = onChange;
    this.#apply();
  }

  #flip() {
    this.near = other(this.near);
    this.#apply();
    this.#onChange();
  }

  #stand() {
    save("upright", !load("upright", false));
    this.#apply();
    this.#onChange();
  }

  #apply() {
    const upright = load("upright", false);
    this.buttons[1].ariaPressed = String(upright);
    this.#board.set({ near: this.near, orientation: upright ? "upright" : "auto" });
  }
}
