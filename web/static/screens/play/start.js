import { createGame } from "../../api/games.js";
import { navigate } from "../../router.js";
import { gameAddress } from "../../state/addresses.js";
import { moverOf } from "../../state/position.js";

/** @import {Game, Setup} from "../../api/games.js" */

/** Creates a game and opens it. @param {Setup} setup */
export async function startGame(setup) {
  const { game } = await createGame(setup);
  navigate(gameAddress(game));
}

/** What starts another game like this one, with the same side moving first. @type {(game: Game) => Setup} */
export function setupOf({ opponent, level, emptyCapture, avalanche, pits, seedsPerPit, deal, start }) {
  const first = moverOf(start);
  return {
    opponent,
    level,
    emptyCapture,
    avalanche,
    ...(seedsPerPit ? { pits, seedsPerPit, deal, first } : { position: start }),
  };
}
