import { flagsOf, swapSides } from "../../state/position.js";
import { startGame } from "../play/start.js";

/** @import {Level, Rule, Side} from "../../api/games.js" */

/**
 * Starts a game from the position that a line shows. A game's creator is south, so for north the rows are swapped.
 * @param {{position: string, rule: Rule}} line
 * @param {{side: Side, level?: Level, opponent?: "computer" | "local"}} players
 */
export const playOn = ({ position, rule }, { side, level, opponent = "computer" }) =>
  startGame({
    opponent,
    level,
    position: side === "south" ? position : swapSides(position),
    ...flagsOf(rule),
  });
