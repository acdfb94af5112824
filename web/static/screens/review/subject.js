// The two things that can be reviewed, a finished game and the analysis board's line, in one shape.

import { findGame } from "../../api/games.js";
import { replay } from "../../api/positions.js";
import { analysisAddress, gameAddress, lineReviewAddress, reviewAddress } from "../../state/addresses.js";
import { nearSide, ruleOf, SIDES } from "../../state/position.js";
import { describeForfeit, headline, labelsOf } from "../../ui/words.js";
import { readLink } from "../study/link.js";
import { COMPASS } from "../study/words.js";

/** @import {Level, Side} from "../../api/games.js" */

/**
 * @typedef {object} Subject
 * @property {import("../study/line.js").Moves} line
 * @property {import("../../board/board.js").Labels} labels
 * @property {Side} near
 * @property {Side[]} own The sides whose mistakes the viewer may retry.
 * @property {string} title
 * @property {string} [forfeit] Why it ended early.
 * @property {Side | "draw"} [winner]
 * @property {{opponent?: "local", level?: Level}} rival Whom Play on is against.
 * @property {(query: string) => string} address The review's own, with more in its query.
 * @property {string} source The address of what is reviewed.
 */

/** Returns the game's own address instead if there is nothing to review. @type {(id: string, signal: AbortSignal) => Promise<Subject | string>} */
export async function gameSubject(id, signal) {
  const game = await findGame(id);
  signal.throwIfAborted();
  if (!game?.result || game.history.length === 0) return gameAddress({ id });
  const rule = ruleOf(game);
  const { start, moves } = await replay(
    { position: game.start, rule, moves: game.history.map(({ pit }) => pit) },
    signal,
  );
  const people = game.opponent === "computer" ? SIDES.slice(0, 1) : SIDES;
  return {
    line: { start, rule, moves },
    labels: labelsOf(game),
    near: nearSide(game),
    own: game.you.length > 0 ? game.you : people,
    title: headline(game),
    forfeit: describeForfeit(game),
    winner: game.result.winner,
    rival: game.opponent === "local" ? { opponent: "local" } : { level: game.level },
    address: (query) => reviewAddress(game) + (query && `?${query}`),
    source: gameAddress(game),
  };
}

/** Returns the analysis board's address instead if that has a fault to explain. @type {(query: URLSearchParams, signal: AbortSignal) => Promise<Subject | string>} */
export async function lineSubject(query, signal) {
  const { line, near, faults } = await readLink(query, signal);
  if (!line?.moves.length || faults.length > 0) return `#/analysis?${query}`;
  const link = { position: line.start, rule: line.rule, moves: line.moves.map(({ pit }) => pit), near };
  return {
    line,
    labels: COMPASS,
    near,
    own: SIDES,
    title: "Review of the line",
    rival: {},
    address: (more) => lineReviewAddress(link) + (more && `&${more}`),
    source: analysisAddress(link),
  };
}
