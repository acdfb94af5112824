import { asApiError } from "./http.js";
import { asPlayer, borrowSeat, inGame } from "./player.js";

/**
 * The shapes of openapi.yaml, as far as the client reads them.
 * @typedef {"south" | "north"} Side
 * @typedef {"easy" | "novice" | "casual" | "medium" | "skilled" | "strong" | "hard"} Level
 * @typedef {"even" | "random" | "fair"} Deal
 * @typedef {"standard" | "emptyCapture" | "avalanche"} Rule
 * @typedef {"computer" | "local" | "remote"} Opponent
 * @typedef {{side: Side, pit: number}} Place The store is numbered after the last pit.
 * @typedef {Record<Side, {pits: number[], store: number}>} Counts
 * @typedef {{pit: number, lands: Place, extraTurn: boolean, captured: number}} Preview
 * @typedef {Place & {type: "pickup" | "sow" | "capture" | "sweep", seeds: number, to?: Side}} Step
 * @typedef {Place & {index: number, extraTurn: boolean, captured: number, position: string, steps: Step[]}} Move
 * @typedef {Place & {score: number, bestPit: number, bestScore: number, loss: number, exact: boolean}} Verdict
 * @typedef {{bestPit: number, score: number, exact: boolean}} Hint
 * @typedef {{game: Game, moves: Move[]}} Update
 * @typedef {{id: string, version: number}} Target A game to change, if it is still at this version.
 * @typedef {{
 *   id: string, version: number, status: "waiting" | "playing" | "finished" | "cancelled", turn?: Side,
 *   previews?: Preview[], board: Counts, start: string, position: string, history: Place[], canUndo: boolean,
 *   opponent: Opponent, level?: Level, pits: number, seedsPerPit?: number, deal?: Deal, emptyCapture: boolean,
 *   avalanche: boolean, counted: boolean, assisted: boolean, you: Side[],
 *   players?: Partial<Record<Side, {id: string, name?: string, connected?: boolean}>>,
 *   result?: {winner: Side | "draw", reason: "played" | "resigned" | "timeout"},
 *   invite?: string, moveTimeMs?: number, remainingMs?: number, room?: string, rematch?: string, rematchOf?: string,
 *   series?: Record<Side | "draws", number>, createdAt: string, updatedAt: string,
 * }} Game
 * @typedef {{pits?: number, seedsPerPit?: number, deal?: Deal, emptyCapture?: boolean, avalanche?: boolean}} BoardChoice
 * @typedef {BoardChoice & {
 *   opponent: Opponent, level?: Level, first?: Side | "random", position?: string, moveTimeMs?: number,
 * }} Setup
 */

/** A change carries its version, so it is safe to give up on it early and send it again. */
const CHANGE = { timeoutMs: 5000 };

// The computer's turn is always a request of its own, so that sowing can start while it thinks.

/** @type {(setup: Setup) => Promise<Update>} */
export const createGame = (setup) =>
  asPlayer("POST", "/games", {
    ...setup,
    level: setup.opponent === "computer" ? setup.level : undefined,
    moveTimeMs: (setup.opponent === "remote" && setup.moveTimeMs) || undefined,
    reply: false,
  });

/** @type {(game: Target, pit: number) => Promise<Update>} */
export const move = ({ id, version }, pit) => inGame(id, "POST", "/moves", { pit, version, reply: false }, CHANGE);

/** @type {(game: Game) => Promise<Update>} */
export const reply = ({ id }) => inGame(id, "POST", "/reply");

/** @type {(game: Target) => Promise<Update>} */
export const undo = ({ id, version }) => inGame(id, "POST", "/undo", { version }, CHANGE);

/** @type {(game: Target) => Promise<Update>} */
export const resign = ({ id, version }) => inGame(id, "POST", "/resign", { version }, CHANGE);

/** @type {(game: Game, invite: string) => Promise<Update>} */
export const join = ({ id }, invite) => asPlayer("POST", `/games/${id}/join`, { invite });

/** Offers a rematch, or accepts the one on offer. @type {(game: Game) => Promise<Update>} */
export const rematch = ({ id }) => inGame(id, "POST", "/rematch");

/** @type {(id: string) => Promise<Game>} */
const getGame = (id) => inGame(id, "GET", "");

/** A game as this browser's player sees it, or nothing if the server has no such game. @param {string} id */
export async function findGame(id) {
  try {
    const game = await getGame(id);
    return game.you.length === 0 && borrowSeat(game) ? await getGame(id) : game;
  } catch (caught) {
    const error = asApiError(caught);
    if (error.temporary) throw error;
    return error.problem.game; // a cancelled game is refused, but shown
  }
}

/** @type {(game: Game, from: number) => Promise<{moves: Move[]}>} */
export const getMoves = ({ id }, from) => inGame(id, "GET", `/moves?from=${from}`);

/** @type {(game: Game) => Promise<Hint>} */
export const getHint = ({ id }) => inGame(id, "POST", "/hint");

/** @type {() => Promise<Record<Level, {wins: number, losses: number, draws: number, unassistedWins: number}>>} */
export const getRecords = () => asPlayer("GET", "/players/me/records");

/**
 * A page of the player's games, newest first.
 * @type {(status: string, limit: number, cursor?: string) => Promise<{games: Game[], nextCursor?: string}>}
 */
export const listGames = (status, limit, cursor = "") =>
  asPlayer("GET", `/players/me/games?status=${status}&limit=${limit}&cursor=${encodeURIComponent(cursor)}`);
