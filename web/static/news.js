// Tells the player, on whatever screen, that a friend has joined, moved, finished or offered a rematch.
// What they have seen of each game is kept in storage, which all tabs share and which lasts while they are away.

import { findGame } from "./api/games.js";
import { followGames, holdsConnection } from "./api/live.js";
import { chime } from "./board/sound.js";
import { gameAddress } from "./state/addresses.js";
import { isMyTurn, nearSide, other } from "./state/position.js";
import { load, save } from "./state/storage.js";
import { html, icon, pagePart } from "./ui/dom.js";
import { ICONS } from "./ui/icons.js";
import { setTitleNews } from "./ui/title.js";
import { nameOf } from "./ui/words.js";

/** @import {Game} from "./api/games.js" */

/** @typedef {Pick<Game, "id" | "version" | "status">} Sighting */

const SIGHTINGS_KEPT = 40;
const LIKELY_REMATCHES = 3;
/** A screen that is about to open the game, as a room does, gets there before the news is told. */
const HEAD_START_MS = 400;

/** The player's games with friends, as last heard of. @type {Map<string, {game: Game, offered: boolean}>} */
const heard = new Map();
/** The game on the screen, which tells its own news. @type {Game | undefined} */
let onScreen;
/** @type {HTMLElement | undefined} */
let banner;
let told = "";

/** @returns {Sighting[]} */
const sightings = () => load("seen", []);

/** @param {Sighting} game */
function markSeen({ id, version, status }) {
  const all = sightings();
  if (all.some((each) => each.id === id && each.version >= version)) return;
  save("seen", [...all.filter((each) => each.id !== id), { id, version, status }].slice(-SIGHTINGS_KEPT));
}

export function listenForNews() {
  // Named, since the stream starts without the games that have ended, or been offered a rematch, while the player was away.
  const finished = sightings().filter(({ status }) => status === "finished");
  const unfinished = sightings().filter(({ status }) => status === "waiting" || status === "playing");
  const games = [...finished.slice(-LIKELY_REMATCHES), ...unfinished];
  followGames(
    games.map(({ id }) => id),
    { update: ({ game }) => hear(game) },
  );
  addEventListener("storage", show);
  document.addEventListener("visibilitychange", show);
}

/** Says which game the screen shows, if any. @param {Game} [game] */
export function setGameOnScreen(game) {
  onScreen = game?.opponent === "remote" && game.you.length > 0 ? game : undefined;
  show();
}

/** @param {Game} game */
async function hear(game) {
  if (game.opponent !== "remote" || game.you.length === 0) return;
  const entry = { game, offered: heard.get(game.id)?.offered === true && Boolean(game.rematch) };
  heard.set(game.id, entry);
  // A game that this browser has not shown yet, such as one from another device.
  if (!sightingOf(game) && !game.result) markSeen({ ...game, version: 0 });
  if (game.rematch && isUnseen(game)) {
    const offer = await findGame(game.rematch).catch(() => undefined);
    entry.offered = offer?.status === "waiting" && offer.you.length === 0;
  }
  setTimeout(show, HEAD_START_MS);
}

/** @param {Game} game */
const sightingOf = (game) => sightings().find(({ id }) => id === game.id);

/** @param {Game} game */
const isUnseen = (game) => game.version > (sightingOf(game)?.version ?? -1);

/** @type {(game: Game, offered: boolean) => string} */
function describe(game, offered) {
  const friend = nameOf(game, other(nearSide(game)));
  const before = sightingOf(game)?.status;
  if (offered) return `${friend} offers a rematch`;
  if (game.result) {
    const { winner } = game.result;
    const outcome = winner === "draw" ? "drew with" : winner === nearSide(game) ? "won against" : "lost to";
    return before === "finished" ? "" : `You ${outcome} ${friend}`;
  }
  if (game.status !== "playing") return "";
  const turn = isMyTurn(game) ? ": your turn" : "";
  if (before === "waiting" || game.history.length === 0) return `${friend} has joined${turn}`;
  return turn && game.history.at(-1)?.side !== game.turn ? `${friend} has moved${turn}` : "";
}

function show() {
  if (onScreen && !document.hidden) markSeen(onScreen);
  const news = [...heard.values()]
    .filter(({ game }) => isUnseen(game) && (document.hidden || game.id !== onScreen?.id))
    .map(({ game, offered }) => ({ game, text: describe(game, offered) }))
    .filter(({ text }) => text)
    .sort((a, b) => timeLeft(a.game) - timeLeft(b.game));
  const [first] = news;
  setTitleNews(first?.text ?? "");
  const telling = first ? `${first.game.id} ${first.game.version} ${first.text}` : "";
  if (telling === told) return;
  told = telling;
  banner?.remove();
  if (!first) return;
  banner = pagePart(".notices").appendChild(drawBanner(first.game, first.text));
  if (holdsConnection()) chime();
}

/** The most pressing news comes first. @param {Game} game */
const timeLeft = (game) => (isMyTurn(game) ? (game.remainingMs ?? 1e9) : 2e9);

/** @type {(game: Game, text: string) => HTMLElement} */
function drawBanner(game, text) {
  const dismiss = html("button", { type: "button", name: "dismiss", "aria-label": "Dismiss" }, icon(ICONS.close));
  dismiss.addEventListener("click", () => {
    markSeen(game);
    show();
  });
  return html(
    "div.news",
    html("a.button", { href: gameAddress(game) }, html("span", text), icon(ICONS.arrow)),
    dismiss,
  );
}
