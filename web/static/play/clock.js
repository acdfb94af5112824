import { isMyTurn, nearSide } from "../state/position.js";
import { byId } from "../ui/dom.js";
import { announce } from "../ui/messages.js";
import { formatClock } from "../ui/words.js";

const LOW_MS = 10_000;

let timer = 0;

/**
 * Counts down a game's move clock beside the player to move; no game stops it. Only the server ends a game on time.
 * @param {import("../api/games.js").Game} [game] As just received.
 */
export function runClock(game) {
  clearTimeout(timer);
  for (const row of ["near", "far"]) byId(`${row}-clock`).hidden = true;
  if (!game?.moveTimeMs || game.status !== "playing") return;

  const clock = byId(game.turn === nearSide(game) ? "near-clock" : "far-clock");
  // Wall time, which unlike performance.now() runs on while a phone sleeps.
  const deadline = Date.now() + (game.remainingMs ?? 0);
  let warn = isMyTurn(game) && game.moveTimeMs > LOW_MS;
  const tick = () => {
    const left = Math.max(deadline - Date.now(), 0);
    clock.textContent = formatClock(left);
    clock.classList.toggle("low", left <= LOW_MS);
    if (warn && left <= LOW_MS) {
      warn = false;
      announce(`${Math.ceil(left / 1000)} seconds left.`);
    }
    if (left > 0) timer = setTimeout(tick, left % 1000 || 1000);
  };
  clock.hidden = false;
  tick();
}
