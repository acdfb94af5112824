// What a player can do to a game, and how to tell afterwards whether it was done.

import * as api from "../../api/games.js";
import { continues, isMyTurn, other, samePlace } from "../../state/position.js";

/** @import {Game, Place, Update} from "../../api/games.js" */

/**
 * @typedef {object} Change
 * @property {"move" | "undo" | "resignation" | "cancellation"} name As in "Your move went through".
 * @property {Place} [place]
 * @property {(game: Game) => boolean} [isPossible] For what the server would take to mean something else.
 * @property {(game: Game) => Promise<Update>} send Carries that game's version, so that it is never done twice.
 * @property {(before: Game, after: Game) => boolean} isDone
 * @property {(before: Game, after: Game) => boolean} [stillMeant] Whether to send it anew to a game that has moved on.
 */

/** @type {(place: Place) => Change} */
export const move = (place) => ({
  name: "move",
  place,
  send: (game) => api.move(game, place.pit),
  isDone: ({ history }, after) => continues(after.history, history) && samePlace(place, after.history[history.length]),
});

/** @type {Change} */
export const undo = {
  name: "undo",
  send: api.undo,
  isDone: (before, after) => after.history.length < before.history.length || Boolean(before.result && !after.result),
  // The computer's reply may land first, and is then taken back too.
  stillMeant: (before, after) => !isMyTurn(before) && !before.result && continues(after.history, before.history),
};

/** @type {Change} */
export const resignation = {
  name: "resignation",
  send: api.resign,
  isDone: (before, { result, you }) =>
    !before.result && result?.reason === "resigned" && you.some((side) => other(side) === result.winner),
  stillMeant: (before, after) => !isMyTurn(before) && !after.result,
};

/** Withdraws a game that nobody has joined. @type {Change} */
export const cancellation = {
  name: "cancellation",
  isPossible: ({ status }) => status === "waiting",
  send: api.resign,
  isDone: (_, after) => after.status === "cancelled",
};

/** Why a change was refused, for a player. @type {(change: Change, game: Game) => string} */
export function describeRefusal({ name }, game) {
  if (name === "cancellation") return "Your friend joined before the invitation could be cancelled, so the game is on.";
  if (game.result && name !== "undo") return `Your ${name} came too late: the game had already ended.`;
  return `Your ${name} was not made: the game had changed in another tab or on another device.`;
}
