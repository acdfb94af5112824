// Live changes, over one connection for all of a browser's tabs: a browser allows a site only six.
//
// The tab that claimed the connection last holds it, and passes all that it hears to the others. A tab claims it
// when it starts to follow something, when it comes into sight, and when the holder leaves or falls silent. So the
// holder is the tab that the browser is least likely to put to sleep, and each new follower hears the present state.
// Web Locks would need HTTPS, and a BroadcastChannel does not.

import { asApiError, Backoff } from "./http.js";
import { playerEvents } from "./player.js";
import { readStream, SILENCE_MS } from "./stream.js";

/** @import {StreamEvent, Topics} from "./stream.js" */
/** @import {Update} from "./games.js" */

/**
 * What tabs tell each other. A claim is its time, with a random fraction to tell two apart.
 * @typedef {{claim?: number, topics?: Topics, events?: StreamEvent[], leaving?: true}} Message
 * @typedef {Topics & {hear: (event: StreamEvent) => void}} Follower
 */

/** Long enough for the other tabs to say what they follow. */
const GATHERING_MS = 30;
/** A holder speaks at every heartbeat and every failure. */
const HOLDER_SILENCE_MS = 2 * SILENCE_MS;
const BREAK = { name: "break", data: undefined };

const channel = new BroadcastChannel("kalah.live");
/** @type {Set<Follower>} */
const followers = new Set();
let latestClaim = 0;
/** What all tabs follow, while this one holds the connection. @type {Topics | undefined} */
let held;
let connection = new AbortController();
/** The holder's next try, or another tab's next claim. */
let timer = 0;
const backoff = new Backoff();

export const holdsConnection = () => Boolean(held);

/**
 * Hears of all the player's games, and of these as well: first their present state, then each change.
 * An event's `you` is the holder's view, and it has no invite.
 * @param {string[]} games
 * @param {{update: (update: Update) => void, broke?: () => void}} listener After a break, changes may go unheard.
 * @param {AbortSignal} [signal]
 */
export function followGames(games, { update, broke }, signal) {
  const hear = (/** @type {StreamEvent} */ { name, data }) =>
    (name === "game" && update(data)) || (name === "break" && broke?.());
  follow({ games, rooms: [], hear }, signal);
}

/**
 * Hears of a room that is known to exist: first its present state, then each change. Its `host` is the holder's view.
 * @template {{code: string}} Room
 * @param {string} code As the server writes it.
 * @param {(room: Room) => void} onRoom
 * @param {AbortSignal} signal
 */
export function followRoom(code, onRoom, signal) {
  follow(
    { games: [], rooms: [code], hear: ({ name, data }) => name === "room" && data.code === code && onRoom(data) },
    signal,
  );
}

/** @type {(follower: Follower, signal?: AbortSignal) => void} */
function follow(follower, signal) {
  if (signal?.aborted) return;
  followers.add(follower);
  signal?.addEventListener("abort", () => followers.delete(follower));
  claim();
}

/** @param {Topics[]} lists */
const merge = (lists) => ({
  games: [...new Set(lists.flatMap(({ games }) => games))],
  rooms: [...new Set(lists.flatMap(({ rooms }) => rooms))],
});

/** @param {Message} message */
const tell = (message) => channel.postMessage(message);

/** Drops the connection, if there is one, and does something else in a while. @type {(action: () => void, ms: number) => void} */
function instead(action, ms) {
  connection.abort();
  clearTimeout(timer);
  timer = setTimeout(action, ms);
}

function claim() {
  latestClaim = Math.max(Date.now(), Math.ceil(latestClaim)) + Math.random();
  held = merge([...followers]);
  tell({ claim: latestClaim });
  backoff.reset();
  instead(connect, GATHERING_MS);
}

async function connect() {
  if (!held) return;
  connection = new AbortController();
  const { signal } = connection;
  const onChunk = (/** @type {StreamEvent[]} */ events) => {
    if (events.length === 0) backoff.reset(); // a heartbeat shows that the stream lasts
    pass(events);
  };
  try {
    await readStream(held, onChunk, signal);
  } catch (caught) {
    const error = asApiError(caught);
    if (signal.aborted) return;
    // One room that the server does not know must not cost all other news.
    if (error.status === 404) held.rooms = [];
    instead(connect, backoff.next(error));
    pass([BREAK]);
  }
}

/** @param {StreamEvent[]} events */
function pass(events) {
  tell({ claim: latestClaim, events });
  deliver(events);
}

/** @param {StreamEvent[]} events */
function deliver(events) {
  for (const event of events) for (const follower of [...followers]) if (followers.has(follower)) follower.hear(event);
}

/** @param {MessageEvent<Message>} event */
channel.onmessage = ({ data: { claim: theirs = 0, topics, events = [], leaving } }) => {
  if (theirs > latestClaim) {
    latestClaim = theirs;
    held = undefined;
    tell({ topics: merge([...followers]) });
  }
  // The waits differ, so that one tab's claim reaches the others before they make theirs.
  if (theirs === latestClaim && !held) instead(claim, (leaving ? 0 : HOLDER_SILENCE_MS) + 500 * Math.random());
  if (topics && held) addTopics(held, topics);
  deliver(events);
};

/** @type {(known: Topics, topics: Topics) => void} */
function addTopics(known, topics) {
  held = merge([topics, known]);
  if (held.games.length + held.rooms.length > known.games.length + known.rooms.length) instead(connect, GATHERING_MS);
}

addEventListener("pagehide", () => held && tell({ claim: latestClaim, leaving: true }));
addEventListener("online", () => held && claim());
document.addEventListener("visibilitychange", () => document.hidden || claim());
playerEvents.addEventListener("changed", claim);
