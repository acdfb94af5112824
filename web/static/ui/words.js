// What the game says about players, moves and results.

import { isMyTurn, other } from "../state/position.js";

/** @import {Game, Hint, Level, Move, Place, Side} from "../api/games.js" */

/** From the weakest to the strongest. @type {Record<Level, string>} */
export const LEVEL_NAMES = {
  easy: "Easy",
  novice: "Novice",
  casual: "Casual",
  medium: "Medium",
  skilled: "Skilled",
  strong: "Strong",
  hard: "Hard",
};

/** @type {Record<import("../api/games.js").Rule, string>} */
export const RULE_NAMES = { standard: "Standard", emptyCapture: "Empty capture", avalanche: "Avalanche" };

const SHORT_NAME = 12;

/** @param {number} count */
export const seeds = (count) => `${count} ${count === 1 ? "seed" : "seeds"}`;

/** @param {string} text */
export const capitalize = (text) => text[0].toUpperCase() + text.slice(1);

/** @type {(game: Game, side: Side) => boolean} */
export const isYou = ({ you }, side) => you.length === 1 && you[0] === side;

/** @type {(game: Game, side: Side) => string} */
export function nameOf(game, side) {
  const seat = side === "south" ? "Player 1" : "Player 2";
  if (isYou(game, side)) return "You";
  if (game.opponent === "local") return seat;
  if (game.opponent === "computer" && side === "north") return "Computer";
  const name = game.players?.[side]?.name;
  if (!name) return game.status === "waiting" || game.status === "cancelled" ? "A friend" : seat;
  // Every sentence about a player called "You" would seem to be about the reader.
  if (/^your?$/i.test(name)) return game.you.length > 0 ? "Opponent" : seat;
  const namesakes = game.you.length === 0 && shorten(name) === shorten(game.players?.[other(side)]?.name ?? "");
  return `${isolate(shorten(name))}${namesakes ? ` (${side === "south" ? 1 : 2})` : ""}`;
}

/** Keeps a right-to-left name from reordering the sentence around it. @param {string} name */
export const isolate = (name) => `\u2068${name}\u2069`;

/** @param {string} name */
function shorten(name) {
  const letters = Array.from(new Intl.Segmenter().segment(name), ({ segment }) => segment);
  return letters.length > SHORT_NAME ? `${letters.slice(0, SHORT_NAME - 1).join("")}…` : name;
}

/** @type {(game: Game, side: Side) => string} */
export const whose = (game, side) => (isYou(game, side) ? "your" : `${nameOf(game, side)}’s`);

/** @type {(game: Game, side: Side, verb: string) => string} */
export const does = (game, side, verb) => `${nameOf(game, side)} ${verb}${isYou(game, side) ? "" : "s"}`;

/**
 * What the board calls each side of a game.
 * @param {Game} game
 * @returns {import("../board/board.js").Labels}
 */
export function labelsOf(game) {
  const label = (/** @type {Side} */ side) => ({ name: nameOf(game, side), whose: whose(game, side) });
  return { south: label("south"), north: { ...label("north"), note: game.level && LEVEL_NAMES[game.level] } };
}

/** @param {Game} game */
export function headline(game) {
  if (game.result) return describeResult(game);
  if (game.status === "cancelled") return "The invitation was cancelled";
  if (game.status === "waiting" || !game.turn) return "Waiting for a friend";
  if (game.opponent === "computer" && game.turn === "north") return "Computer is thinking";
  return capitalize(`${whose(game, game.turn)} turn`);
}

/** @param {Game} game */
function describeResult(game) {
  const winner = game.result?.winner;
  if (!winner || winner === "draw") return `A draw, ${game.board.south.store} each`;
  const score = `, ${game.board[winner].store} to ${game.board[other(winner)].store}`;
  return does(game, winner, "win") + (game.result?.reason === "played" ? score : "");
}

/** Why a game ended early, or nothing. @param {Game} game */
export function describeForfeit(game) {
  const { result } = game;
  if (!result || result.winner === "draw" || result.reason === "played") return "";
  return `${nameOf(game, other(result.winner))} ${result.reason === "resigned" ? "resigned" : "ran out of time"}.`;
}

/**
 * Tells a run of moves by one side and, given the last one's details, what it earned.
 * @type {(game: Game, turn: Place[], last?: Move) => string}
 */
export function describeTurn(game, turn, last) {
  const pits = turn.map(({ pit }) => pit);
  const played = pits.length > 1 ? `pits ${pits.slice(0, -1).join(", ")}, then ${pits.at(-1)}` : `pit ${pits[0]}`;
  const laps = last?.steps.filter(({ type }) => type === "pickup").length ?? 1;
  let earned = "";
  if (last?.captured) earned = ` and captured ${seeds(last.captured)}`;
  if (last?.extraTurn) earned = " and earned an extra turn";
  return `${nameOf(game, turn[0].side)} played ${played}${laps > 1 ? ` (${laps} laps)` : ""}${earned}.${last ? describeSweep(game, last) : ""}`;
}

/** @type {(game: Game, move: Move) => string} */
function describeSweep(game, { steps }) {
  const swept = steps.filter(({ type }) => type === "sweep");
  if (swept.length === 0) return "";
  const total = swept.reduce((sum, step) => sum + step.seeds, 0);
  return ` The ${seeds(total)} left went to ${whose(game, swept[0].side)} store.`;
}

/** What to say before the first move. @param {Game} game */
export function describeStart(game) {
  return isMyTurn(game) ? "Choose one of your pits to sow its seeds." : "";
}

/** A game's or a room's settings. @param {import("../api/games.js").BoardChoice & {moveTimeMs?: number}} settings */
export function describeRules({ pits = 6, seedsPerPit, deal, emptyCapture, avalanche, moveTimeMs }) {
  const parts = [
    pits !== 6 && `${pits} ${pits === 1 ? "pit" : "pits"}`,
    seedsPerPit ? `${seeds(seedsPerPit)} a pit` : "a set position",
    deal && deal !== "even" && `${deal} deal`,
    emptyCapture && "empty captures",
    avalanche && "Avalanche",
    moveTimeMs && `${describeTime(moveTimeMs)} a move`,
  ];
  return capitalize(parts.filter(Boolean).join(" · "));
}

/** A length of time in the largest unit that divides it. @param {number} ms */
function describeTime(ms) {
  const units = Object.entries({ day: 86_400_000, hour: 3_600_000, minute: 60_000 });
  const [unit, size] = units.find(([, size]) => ms % size === 0) ?? ["second", 1000];
  return (ms / size).toLocaleString("en", { style: "unit", unit, unitDisplay: "long" });
}

/** @param {Hint} hint */
export function describeHint({ bestPit, score, exact }) {
  const margin = `${score > 0 ? "win" : "lose"} by ${exact ? "" : "about "}${Math.abs(score)}`;
  return `Hint: pit ${bestPit}. With best play you ${exact ? "" : "may "}${score === 0 ? "draw" : margin}.`;
}

/** @param {number} ms */
export function formatClock(ms) {
  const total = Math.ceil(ms / 1000);
  const [hours, minutes, seconds] = [Math.floor(total / 3600), Math.floor(total / 60) % 60, total % 60];
  const parts = hours ? [hours, minutes, seconds] : [minutes, seconds];
  return parts.map((part, index) => String(part).padStart(index ? 2 : 1, "0")).join(":");
}
