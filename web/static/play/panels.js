// The text and buttons around the board.

import { isMyTurn, nearSide, other } from "../state/position.js";
import { byId, enable } from "../ui/dom.js";
import { headline, isYou, LEVEL_NAMES, nameOf } from "../ui/words.js";

/** @import {Game, Side} from "../api/games.js" */

/** @type {(game: Game, active?: Side) => void} */
export function showOwners(game, active) {
  const near = nearSide(game);
  for (const [row, side] of Object.entries({ near, far: other(near) })) {
    byId(`${row}-owner`).classList.toggle("active", side === active);
    byId(`${row}-name`).textContent = nameOf(game, side);
    byId(`${row}-note`).textContent = side === "north" && game.level ? LEVEL_NAMES[game.level] : "";
  }
}

/** @type {(game: Game, now: {sower?: Side, busy: boolean, sending: boolean, detail: string}) => void} */
export function showStatus(game, { sower, busy, sending, detail }) {
  const text = sower ? `${nameOf(game, sower)} ${isYou(game, sower) ? "are" : "is"} sowing` : headline(game);
  const waiting = sending || (!sower && !game.result && !isMyTurn(game));
  byId("headline").textContent = text;
  byId("headline").classList.toggle("waiting", waiting);
  byId("detail").textContent = detail;
  byId("status").classList.toggle(
    "won",
    game.you.some((side) => side === game.result?.winner),
  );
  byId("board").setAttribute("aria-busy", String(busy));
  byId("board").dataset.version = String(game.version);
  document.title = `${headline(game)} · Kalah`;
}

/** @type {(game: Game, enabled: {undo: boolean, hint: boolean}) => void} */
export function showControls(game, enabled) {
  const seated = game.you.length > 0;
  const playing = seated && game.status === "playing";
  const helped = seated && game.opponent !== "remote";
  const finished = game.status === "finished";
  const shown = {
    watching: !seated,
    undo: helped,
    hint: helped && playing,
    moves: game.status !== "waiting",
    resign: playing,
    "open-review": finished && game.history.length > 0,
    again: seated && finished,
  };
  const focused = document.activeElement;
  for (const [id, visible] of Object.entries(shown)) byId(id).hidden = !visible;
  enable(byId("undo"), enabled.undo);
  enable(byId("hint"), enabled.hint);
  if (focused?.closest("[hidden]")) byId("status").focus();
}
