// Who this browser is. It keeps every token it was given, oldest first, and is the oldest player that the
// server knows: a refusal may be the server's own fault, such as a start on the wrong data folder.

import { load, save } from "../state/storage.js";
import { asApiError, request } from "./http.js";

/** @import {Patience} from "./http.js" */

/** @typedef {{id: string, token: string, name: string}} Player */

/** @type {Promise<Player | undefined> | undefined} */
let current;

/** Games that belong to another of this browser's players. @type {Map<string, Player>} */
const borrowedSeats = new Map();

/** Fires "replaced" when no kept token is known any more, and "restored" when an older one is known again. */
export const playerEvents = new EventTarget();

/** @returns {Player[]} */
const kept = () => load("players", []);

/** @param {unknown} error */
function ignoreUnknownToken(error) {
  if (asApiError(error).status !== 401) throw error;
}

async function register() {
  /** @type {Player} */
  const player = await request("POST", "/players", { body: {} });
  save("players", [...kept(), player]);
  save("playerId", player.id);
  return player;
}

async function identify() {
  const players = kept();
  for (const [age, player] of players.entries()) {
    const known = await request("GET", "/players/me", player).catch(ignoreUnknownToken);
    if (!known) continue;
    const previous = players.findIndex(({ id }) => id === load("playerId", ""));
    if (previous > age) playerEvents.dispatchEvent(new Event("restored"));
    save("playerId", player.id);
    return /** @type {Player} */ ({ ...player, ...known });
  }
  if (players.length === 0) return undefined;
  const player = await register();
  playerEvents.dispatchEvent(new Event("replaced"));
  return player;
}

/**
 * Shares one look-up between callers, and forgets it if it fails.
 * @param {Promise<Player | undefined>} lookup
 */
function remember(lookup) {
  current = lookup;
  lookup.catch(() => {
    if (current === lookup) current = undefined;
  });
  return lookup;
}

/** The player, if there is one: watching a game needs none. */
export const knownPlayer = () => current ?? remember(identify());

const ensurePlayer = () => remember(knownPlayer().then((player) => player ?? identify().then((p) => p ?? register())));

/**
 * Sends a request with a token and, if that is refused, once more with whichever is good now.
 * @template T
 * @param {() => Promise<Player | undefined>} who
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @param {Patience} [patience]
 * @returns {Promise<T>}
 */
async function authorized(who, method, path, body, patience) {
  const player = await who();
  try {
    return await request(method, path, { token: player?.token, body, ...patience });
  } catch (error) {
    ignoreUnknownToken(error);
    borrowedSeats.clear();
    if ((await current)?.token === player?.token) current = undefined;
    return request(method, path, { token: (await who())?.token, body, ...patience });
  }
}

/** @type {<T>(method: string, path: string, body?: object, patience?: Patience) => Promise<T>} */
export const asPlayer = (method, path, body, patience) => authorized(ensurePlayer, method, path, body, patience);

/** @type {<T>(id: string, method: string, path: string, body?: object, patience?: Patience) => Promise<T>} */
export const inGame = (id, method, path, body, patience) =>
  authorized(async () => borrowedSeats.get(id) ?? knownPlayer(), method, `/games/${id}${path}`, body, patience);

/**
 * Lets a game be played as another kept player, and reports whether one has a seat in it.
 * @param {import("./games.js").Game} game
 */
export function borrowSeat(game) {
  const seated = Object.values(game.players ?? {});
  const player = kept().find(({ id }) => seated.some((seat) => seat.id === id));
  if (player) borrowedSeats.set(game.id, player);
  return Boolean(player);
}

/**
 * Saves a name, and reports whether there was one. It is always sent, as another tab may have changed it.
 * @param {string} name
 */
export async function rename(name) {
  if (!name) return false;
  /** @type {{name: string}} */
  const renamed = await asPlayer("PATCH", "/players/me", { name });
  Object.assign((await knownPlayer()) ?? {}, renamed);
  return true;
}

/** Erases every player of this browser, so that no older one takes over. */
export async function erasePlayer() {
  for (const player of kept()) await request("DELETE", "/players/me", player).catch(ignoreUnknownToken);
  save("players", []);
  borrowedSeats.clear();
  current = undefined;
}
