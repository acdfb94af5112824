// The addresses of screens, for links to them. routes.js reads them.

/** @param {{id: string}} game */
export const gameAddress = ({ id }) => `#/games/${id}`;

/** @param {{id: string}} game */
export const reviewAddress = (game) => `${gameAddress(game)}/review`;

/** @param {{id: string, invite?: string}} game */
export const inviteLink = (game) => new URL(`${gameAddress(game)}/join/${game.invite}`, location.href).href;

/**
 * The analysis board, at a line of moves from a position. `at` is how many of them are played: all, unless it is given.
 * @param {{position: string, rule: string, moves?: number[], at?: number, near?: string}} line
 *   The rule is "standard", "emptyCapture" or "avalanche". With `near: "north"` the board is flipped.
 */
export function analysisAddress({ position, rule, moves = [], at = moves.length, near }) {
  const played = moves.length > 0 ? `&moves=${moves}` : "";
  const place = at < moves.length ? `&at=${at}` : "";
  return `#/analysis?position=${position}&rule=${rule}${played}${place}${near === "north" ? "&near=north" : ""}`;
}

/** A code as people read it aloud, in groups of four. @param {string} code */
export const inFours = (code) => code.replace(/.{4}(?=.)/g, "$&-");

/** @param {{code: string}} room */
export const roomAddress = ({ code }) => `#/room/${code}`;

/** @param {{code: string}} room */
export const roomLink = (room) => new URL(roomAddress(room), location.href).href;

/** The link that brings a player to another device. @param {string} code */
export const deviceLink = (code) => new URL(`#/link/${inFours(code)}`, location.href).href;

/** The review of such a line, which opens on its summary. @param {Parameters<typeof analysisAddress>[0]} line */
export const lineReviewAddress = (line) => analysisAddress({ ...line, at: undefined }).replace("?", "/review?");

/** The analysis board while it is set up. The position may be any text. @param {Parameters<typeof analysisAddress>[0]} line */
export const setUpAddress = (line) =>
  `${analysisAddress({ ...line, position: encodeURIComponent(line.position).replace(/%2[CF]/g, decodeURIComponent) })}&edit`;

/** @param {string} name A puzzle's id, "daily" or a difficulty. */
export const puzzleAddress = (name) => `#/puzzles/${name}`;
