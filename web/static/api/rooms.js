import { API } from "./http.js";
import { asPlayer } from "./player.js";

/** @import {BoardChoice, Counts, Game, Side} from "./games.js" */

/**
 * @typedef {{id: string, name: string}} Member
 * @typedef {{player: Member, rating: number, wins: number, draws: number, losses: number}} Standing
 * @typedef {{id: string, players: Record<Side, Member>, turn: Side, board: Counts}} RoomGame
 * @typedef {BoardChoice & {name: string, moveTimeMs?: number}} RoomSetup
 * @typedef {RoomSetup & {
 *   code: string, host: boolean, closed: boolean, waiting: Member[], games: RoomGame[], standings: Standing[],
 * }} Room
 */

/** The server holds a seek for 25 seconds. */
const SEEK_TIMEOUT_MS = 30_000;

/** @type {(setup: RoomSetup) => Promise<Room>} */
export const createRoom = (setup) => asPlayer("POST", "/rooms", setup);

/** @type {(code: string) => Promise<Room>} */
export const getRoom = (code) => asPlayer("GET", `/rooms/${code}`);

/** Aborting it leaves the queue. @type {(room: Room, signal: AbortSignal) => Promise<{game?: Game}>} */
export const seek = ({ code }, signal) =>
  asPlayer("POST", `/rooms/${code}/seek`, undefined, { signal, timeoutMs: SEEK_TIMEOUT_MS });

/** @type {(room: Room, playerId: string) => Promise<void>} */
export const removeMember = ({ code }, playerId) => asPlayer("DELETE", `/rooms/${code}/members/${playerId}`);

/** @type {(room: Room) => Promise<Room>} */
export const closeRoom = ({ code }) => asPlayer("POST", `/rooms/${code}/close`);

/** @param {Room} room */
export const standingsFile = ({ code }) => `${API}/rooms/${code}?format=csv`;
