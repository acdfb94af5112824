import { asApiError, eventStream } from "./http.js";
import { asPlayer, borrowSeat, inGame } from "./player.js";

/**
 * The shapes of openapi.yaml, as far as the client reads them.
 * @typedef {"south" | "north"} Side
 * @typedef {"easy" | "medium" | "hard"} Level
 * @typedef {"computer" | "local" | "remote"} Opponent
 * @typedef {{side: Side, pit: number}} Place The store is numbered after the last pit.
 * @typedef {Record<Side, {pits: number[], store: number}>} Counts
 * @typedef {{pit: number, lands: Place, extraTurn: boolean, captured: number}} Preview
 * @typedef {Place & {type: "pickup" | "sow" | "capture" | "sweep", seeds: number, to?: Side}} Step
 * @typedef {Place & {index: number, extraTurn: boolean, captured: number, position: string, steps: Step[]}} Move
 * @typedef {Place & {score: number, bestPit: number, bestScore: number, loss: number, exact: boolean}} Verdict
 * @typedef {{bestPit: number, score: number, exact: boolean}} Hint
 * @typedef {{game: Game, moves: Move[]}} Update
 * @typedef {{id: string, version?: number}} Target A game to change: with a version, only if it is still that one.
 * @typedef {{
 *   id: string, version: number, status: "waiting" | "playing" | "finished", turn?: Side, previews?: Preview[],
 *   board: Counts, start: string, history: Place[], canUndo: boolean, opponent: Opponent, level?: Level,
 *   emptyCapture: boolean, players?: Partial<Record<Side, {id: string, name?: string}>>, you: Side[],
 *   result?: {winner: Side | "draw", reason: "played" | "resigned" | "timeout"},
 *   invite?: string, moveTimeMs?: number, remainingMs?: number, updatedAt: string,
 * }} Game
 * @typedef {{
 *   opponent: Opponent, level?: Level, seedsPerPit?: number, first?: Side | "random", emptyCapture: boolean,
 *   position?: string, moveTimeMs?: number,
 * }} Setup
 */

// The computer's turn is always a request of its own, so that sowing can start while it thinks.

/** @type {(setup: Setup) => Promise<Update>} */
export const createGame = (setup) =>
  asPlayer("POST", "/games", {
    ...setup,
    level: setup.opponent === "computer" ? setup.level : undefined,
    moveTimeMs: (setup.opponent === "remote" && setup.moveTimeMs) || undefined,
    reply: false,
  });

/** @type {(game: Game, pit: number) => Promise<Update>} */
export const move = ({ id, version }, pit) => inGame(id, "POST", "/moves", { pit, version, reply: false });

/** @type {(game: Game) => Promise<Update>} */
export const reply = ({ id }) => inGame(id, "POST", "/reply");

/** @type {(game: Target) => Promise<Update>} */
export const undo = ({ id, version }) => inGame(id, "POST", "/undo", { version });

/** @type {(game: Target) => Promise<Update>} */
export const resign = ({ id, version }) => inGame(id, "POST", "/resign", { version });

/** @type {(game: Game, invite: string) => Promise<Update>} */
export const join = ({ id }, invite) => asPlayer("POST", `/games/${id}/join`, { invite });

/** @type {(id: string) => Promise<Game>} */
export const getGame = (id) => inGame(id, "GET", "");

/** A game as this browser's player sees it, or nothing if the server has no such game. @param {string} id */
export async function findGame(id) {
  try {
    const game = await getGame(id);
    return game.you.length === 0 && borrowSeat(game) ? await getGame(id) : game;
  } catch (error) {
    if (asApiError(error).temporary) throw error;
    return undefined;
  }
}

/** @type {(game: Game, from: number) => Promise<{moves: Move[]}>} */
export const getMoves = ({ id }, from) => inGame(id, "GET", `/moves?from=${from}`);

/** @type {(game: Game) => Promise<Hint>} */
export const getHint = ({ id }) => inGame(id, "POST", "/hint");

/** @type {(game: Game) => Promise<{moves: Verdict[]}>} */
export const getReview = ({ id }) => inGame(id, "GET", "/review");

/** @type {(cursor?: string) => Promise<{games: Game[], nextCursor?: string}>} */
export const listGames = (cursor) =>
  asPlayer("GET", `/players/me/games${cursor ? `?cursor=${encodeURIComponent(cursor)}` : ""}`);

/** @type {() => Promise<Record<Level, {wins: number, losses: number, draws: number, unassistedWins: number}>>} */
export const getRecords = () => asPlayer("GET", "/players/me/records");

/** @param {Game} game */
export const watch = ({ id }) => eventStream(`/games/${id}/events`);
