// What the board and the line under it say about a game's past.

import { continues, SIDES, storeOf, turnsOf } from "../../state/position.js";
import { describeForfeit, describeStart, describeTurn, isYou, labelsOf, nameOf } from "../../ui/words.js";

/** @import {Game, Move} from "../../api/games.js" */
/** @import {Mark} from "../../board/board.js" */

/** What happened last, for someone who has just arrived. @type {(game: Game, lastMove?: Move) => string} */
export function recap(game, lastMove) {
  if (game.status === "cancelled") return "Ask for a new link, or start a game of your own.";
  const turn = turnsOf(game.history).at(-1);
  return describeForfeit(game) || (turn ? describeTurn(game, turn, lastMove) : describeStart(game));
}

/** Explains a change that is not a run of new moves. @type {(before: Game, game: Game) => string} */
export function describeJump(before, game) {
  if (game.status !== "playing") return recap(game);
  if (before.status === "waiting") return `${nameOf(game, "north")} joined the game.`;
  if (!continues(before.history, game.history)) return recap(game);
  return game.history.length < before.history.length ? "Move taken back." : "The game goes on.";
}

/** Marks the winner, or else the opponent's last turn. @type {(game: Game) => Mark[]} */
export function marksOf(game) {
  const winner = game.result?.winner;
  if (winner) return winner === "draw" ? [] : [{ ...storeOf(game.board, winner), kind: "winner", label: "Winner" }];
  const theirs = turnsOf(game.history).findLast(([{ side }]) => !isYou(game, side)) ?? [];
  return theirs.map((move) =>
    move === theirs.at(-1) ? { ...move, kind: "last", label: "Last" } : { ...move, kind: "earlier" },
  );
}

/** The players' names, and whether each of the others is connected. @param {Game} game */
export function labelsWithPresence(game) {
  const labels = labelsOf(game);
  for (const side of SIDES) {
    const connected = game.players?.[side]?.connected;
    if (connected !== undefined && !isYou(game, side)) labels[side].note = connected ? "online" : "offline";
  }
  return labels;
}
