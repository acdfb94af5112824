// Suggests another level to a player for whom this one has become too easy, or is too hard.

import { listGames } from "../../api/games.js";
import { LEVEL_NAMES } from "../../ui/words.js";

/** @import {Game, Level} from "../../api/games.js" */

const LEVELS = /** @type {Level[]} */ (Object.keys(LEVEL_NAMES));
const GAMES_FETCHED = 20;
const GAMES_LOOKED_AT = 5;
const ENOUGH = 3;

/** @param {Game} game */
const isUnaidedWin = ({ result, assisted }) => result?.winner === "south" && !assisted;

/** @param {Game} game */
const isLoss = ({ result }) => result?.winner === "north";

/** A game that was set up by hand, or given up unplayed, says nothing of a player's strength. @param {Game} game */
const isTelling = ({ seedsPerPit, history }) => Boolean(seedsPerPit) && history.some(({ side }) => side === "south");

/** @param {Game} game Just finished, against the computer. */
export async function suggestLevel(game) {
  const { level } = game;
  if (!level || !isTelling(game) || !(isUnaidedWin(game) || isLoss(game))) return undefined;
  const { games } = await listGames("finished", GAMES_FETCHED);
  const recent = games.filter((each) => each.level === level && isTelling(each)).slice(0, GAMES_LOOKED_AT);
  if (recent[0]?.id !== game.id) return undefined;
  const [easier, harder] = [-1, 1].map((step) => LEVELS[LEVELS.indexOf(level) + step]);
  if (harder && isUnaidedWin(game) && recent.filter(isUnaidedWin).length >= ENOUGH) {
    return { level: harder, reason: `You keep beating ${LEVEL_NAMES[level]}.` };
  }
  if (easier && recent.slice(0, ENOUGH).filter(isLoss).length === ENOUGH) {
    return { level: easier, reason: `${LEVEL_NAMES[level]} has won three in a row.` };
  }
  return undefined;
}
