import { createGame } from "../../api/games.js";
import { navigate } from "../../router.js";
import { gameAddress } from "../../state/addresses.js";

/** Creates a game and opens it. @param {import("../../api/games.js").Setup} setup */
export async function startGame(setup) {
  const { game } = await createGame(setup);
  navigate(gameAddress(game));
}
