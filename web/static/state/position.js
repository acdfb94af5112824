// Reading positions and histories. The rules stay on the server.

/** @import {Counts, Game, Place, Rule, Side} from "../api/games.js" */

/** @type {Side[]} */
export const SIDES = ["south", "north"];

/** @type {(side: Side) => Side} */
export const other = (side) => (side === "south" ? "north" : "south");

/** The side drawn at the bottom. @type {(game: Game) => Side} */
export const nearSide = ({ you }) => (you.length === 1 ? you[0] : "south");

/** @type {(game: Game) => boolean} */
export const isMyTurn = (game) => game.status === "playing" && game.you.some((side) => side === game.turn);

/** @type {(a: Place, b?: Place) => boolean} */
export const samePlace = (a, b) => a.side === b?.side && a.pit === b.pit;

/** How many pits each side has. @type {(counts: Counts) => number} */
export const pitsOf = (counts) => counts.south.pits.length;

/** A side's store, which is numbered after its last pit. @type {(counts: Counts, side: Side) => Place} */
export const storeOf = (counts, side) => ({ side, pit: pitsOf(counts) + 1 });

/** @type {(counts: Counts, place: Place) => number} */
export const seedsAt = (counts, { side, pit }) => counts[side].pits[pit - 1] ?? counts[side].store;

/** @type {(position: string) => Counts} */
export function parseCounts(position) {
  const [south, north] = position.split("/", 2).map((row) => {
    const numbers = row.split(",").map(Number);
    return { pits: numbers.slice(0, -1), store: numbers[numbers.length - 1] };
  });
  return { south, north };
}

/** @type {(position: string) => Side} */
export const moverOf = (position) => (position.endsWith("n") ? "north" : "south");

/** The same position seen from the other chair. @type {(position: string) => string} */
export function swapSides(position) {
  const [south, north, turn] = position.split("/");
  return `${north}/${south}/${turn === "s" ? "n" : "s"}`;
}

/** @type {(rule: {emptyCapture?: boolean, avalanche?: boolean}) => Rule} */
export const ruleOf = ({ emptyCapture, avalanche }) =>
  avalanche ? "avalanche" : emptyCapture ? "emptyCapture" : "standard";

/** A rule as the API takes it. @param {Rule} rule */
export const flagsOf = (rule) => ({ emptyCapture: rule === "emptyCapture", avalanche: rule === "avalanche" });

/** Whether `later` begins with every move of `earlier`. @type {(later: Place[], earlier: Place[]) => boolean} */
export const continues = (later, earlier) => earlier.every((move, index) => samePlace(move, later[index]));

/**
 * Groups moves into turns: runs of moves by one side.
 * @template {Place} T
 * @param {T[]} moves
 */
export function turnsOf(moves) {
  /** @type {T[][]} */
  const turns = [];
  for (const move of moves) {
    const turn = turns.at(-1);
    if (turn?.[0].side === move.side) turn.push(move);
    else turns.push([move]);
  }
  return turns;
}
