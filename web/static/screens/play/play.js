// The screen on which a game is played or watched. Without a game in its address, it resumes the last or deals a new one.

import { createGame, findGame } from "../../api/games.js";
import { setAddress } from "../../router.js";
import { gameAddress } from "../../state/addresses.js";
import { lastSetup } from "../../state/preferences.js";
import { load, save } from "../../state/storage.js";
import { useStyles } from "../../ui/loading.js";
import { notify } from "../../ui/messages.js";
import { offerToJoin } from "./join.js";
import { Table } from "./table.js";

useStyles(import.meta.resolve("./play.css"));

/** @param {import("../../router.js").Visit} visit */
export async function open({ params: { id, invite }, signal }) {
  const game = await findOrDeal(id);
  signal.throwIfAborted();
  const invited = invite && game.id === id && game.you.length === 0;
  if (invited && game.status === "waiting") offerToJoin(game, invite);
  else setAddress(gameAddress(game));
  if (invited && game.status !== "waiting") notify("This game already has two players, so you are watching.");
  if (game.you.length > 0) save("lastGame", game.id);
  return new Table(game, signal).element;
}

/** @param {string} [id] */
async function findOrDeal(id) {
  const wanted = id ?? load("lastGame", "");
  const game = wanted ? await findGame(wanted) : undefined;
  if (game && (id || (!game.result && game.you.length > 0))) return game;
  const setup = lastSetup();
  const created = await createGame(setup.opponent === "remote" ? { ...setup, opponent: "computer" } : setup);
  if (id) notify("That game is not on this server, so here is a new one.");
  return created.game;
}
