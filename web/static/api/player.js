// Who this browser is. It keeps every token it was given, oldest first, and is the oldest player that the
// server knows: a refusal may be the server's own fault, such as a start on the wrong data folder.
// A cookie, which scripts cannot read, brings the player back if the browser clears the tokens, as Safari does.

import { load, save } from "../state/storage.js";
import { asApiError, request } from "./http.js";

/** @import {Patience} from "./http.js" */

/** @typedef {{id: string, token: string, name: string}} Player */

/** @type {Promise<Player | undefined> | undefined} */
let current;
let tokenInUse = "";
let cookieTried = false;

/** Games that belong to another of this browser's players. @type {Map<string, Player>} */
const borrowedSeats = new Map();

/**
 * Fires "changed" whenever another token comes into use. It also fires "replaced" when no kept token is known any
 * more, and "restored" when an older one is known again.
 */
export const playerEvents = new EventTarget();

/** @returns {Player[]} */
const kept = () => load("players", []);

/** The players whose place another has taken, by a device link. They return only when asked for. @returns {Player[]} */
export const playersSetAside = () => load("setAside", []);

/** @param {unknown} error */
function ignoreUnknownToken(error) {
  if (asApiError(error).status !== 401) throw error;
}

/** @param {Player} player */
function putInUse(player) {
  save("playerId", player.id);
  if (player.token !== tokenInUse) {
    tokenInUse = player.token;
    // Every visit renews the cookie, so a failure needs no second try.
    request("POST", "/players/me/cookie", player).catch(asApiError);
    playerEvents.dispatchEvent(new Event("changed"));
  }
  return player;
}

async function recall() {
  /** @type {Player | undefined} */
  const player = await request("POST", "/players/recall");
  cookieTried = true;
  if (player) save("players", [player, ...kept()]);
}

async function register() {
  /** @type {Player} */
  const player = await request("POST", "/players", { body: {} });
  save("players", [...kept(), player]);
  return putInUse(player);
}

async function identify() {
  if (kept().length === 0 && !cookieTried) await recall();
  const players = kept();
  for (const [age, player] of players.entries()) {
    const known = await request("GET", "/players/me", player).catch(ignoreUnknownToken);
    if (!known) continue;
    const previous = players.findIndex(({ id }) => id === load("playerId", ""));
    if (previous > age) playerEvents.dispatchEvent(new Event("restored"));
    return putInUse({ ...player, ...known });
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

/** The player, if there is one. While there is none it looks each time, as another tab may have made one. */
export const knownPlayer = () => remember(current?.then((player) => player ?? identify()) ?? identify());

const ensurePlayer = () => remember(knownPlayer().then((player) => player ?? register()));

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
  const player = [...kept(), ...playersSetAside()].find(({ id }) => seated.some((seat) => seat.id === id));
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

/**
 * Makes this browser another player, and sets the present one aside.
 * @param {Player} player
 */
export async function becomePlayer(player) {
  const present = await knownPlayer();
  const others = (/** @type {Player[]} */ players) =>
    players.filter(({ id }) => id !== player.id && id !== present?.id);
  save("players", [player, ...others(kept())]);
  current = Promise.resolve(putInUse(player));
  save("setAside", [...others(playersSetAside()), ...(present && present.id !== player.id ? [present] : [])]);
  save("lastGame", "");
}

/** Erases the player, and any older one that would take over. The server revokes their tokens on every device. */
export async function erasePlayer() {
  await knownPlayer();
  for (const token of new Set([tokenInUse, ...kept().map(({ token }) => token)])) {
    if (token) await request("DELETE", "/players/me", { token }).catch(ignoreUnknownToken);
  }
  save("players", []);
  borrowedSeats.clear();
  current = undefined;
  tokenInUse = "";
  playerEvents.dispatchEvent(new Event("changed"));
}

// Another tab has set this tab's player aside, so all that this one shows is out of date.
addEventListener("storage", ({ key }) => {
  if (key === "kalah.setAside" && playersSetAside().some(({ token }) => token === tokenInUse)) location.reload();
});
