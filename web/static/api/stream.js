// Reads the player's event stream. EventSource would not do: it sends no token, and hides the heartbeats.

import { API, ApiError } from "./http.js";
import { asPlayer, knownPlayer } from "./player.js";

/** @typedef {{games: string[], rooms: string[]}} Topics What to follow besides the player's own games. */
/** @typedef {{name: string, data: any}} StreamEvent */

const HEARTBEAT_MS = 2000;
/** A stream that has missed two heartbeats is dead, although its connection may never close. */
export const SILENCE_MS = 2.5 * HEARTBEAT_MS;
const MOST_TOPICS = 50;

/**
 * Reports each chunk's events, which for a heartbeat are none, and throws an ApiError when the stream ends.
 * It returns at once if there is neither a player nor anything else to follow.
 * @param {Topics} topics
 * @param {(events: StreamEvent[]) => void} onChunk
 * @param {AbortSignal} signal
 */
export async function readStream({ games, rooms }, onChunk, signal) {
  if (!(await knownPlayer())) {
    if (games.length + rooms.length === 0) return;
    await checkPlayer();
  }
  const headers = { Authorization: `Bearer ${(await knownPlayer())?.token}` };
  const query = `heartbeatMs=${HEARTBEAT_MS}&games=${games.slice(-MOST_TOPICS)}&rooms=${rooms.slice(-MOST_TOPICS)}`;
  const silent = new AbortController();
  let timer = 0;
  /** Waits for the network, but not beyond the silence. @type {<T>(step: Promise<T>) => Promise<T>} */
  const inTime = (step) => {
    timer = setTimeout(() => silent.abort(), SILENCE_MS);
    return step.catch(() => Promise.reject(new ApiError(0))).finally(() => clearTimeout(timer));
  };

  const options = { headers, signal: AbortSignal.any([signal, silent.signal]) };
  const response = await inTime(fetch(`${API}/players/me/events?${query}`, { ...options, cache: "no-store" }));
  if (response.status === 401) await checkPlayer();
  if (!response.ok || !response.body) throw new ApiError(response.status, {}, response.headers);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let unread = ""; ; ) {
    const { done, value } = await inTime(reader.read());
    if (done) throw new ApiError(0);
    const blocks = (unread + value).split("\n\n");
    unread = blocks.pop() ?? "";
    onChunk(blocks.flatMap(parseEvent));
  }
}

/** Makes sure that there is a player whom the server knows. */
const checkPlayer = () => asPlayer("GET", "/players/me");

/** @param {string} block */
function parseEvent(block) {
  // Only "\n" ends a line here: a name may hold characters that a pattern would take for line ends.
  const field = (/** @type {string} */ name) =>
    block
      .split("\n")
      .find((line) => line.startsWith(`${name}: `))
      ?.slice(name.length + 2);
  const data = field("data");
  return data ? [{ name: field("event") ?? "game", data: JSON.parse(data) }] : [];
}
