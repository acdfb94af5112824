// The navigation at the top of every screen.

import { navigate } from "./router.js";
import { button, html, icon } from "./ui/dom.js";
import { ICONS } from "./ui/icons.js";
import { lazily } from "./ui/loading.js";

const openNewGame = lazily(() => import("./dialogs/new-game.js"));
const openPastGames = lazily(() => import("./dialogs/past-games.js"));
const openRooms = lazily(() => import("./dialogs/rooms.js"));
const openHelp = lazily(() => import("./dialogs/help.js"));
const openSettings = lazily(() => import("./dialogs/settings.js"));

const PUZZLE_ICON = "M4 8h4.5a2.7 2.7 0 1 1 3 0H16v4.5a2.7 2.7 0 1 1 0 3V20H4Z";

/** A phone has room for these three. @type {import("./ui/dom.js").ButtonOptions[]} */
const ALWAYS_SHOWN = [
  { name: "friend", label: "Play a friend", icon: ICONS.friend, onPress: () => openNewGame("remote") },
  { name: "games", label: "Your games", icon: ICONS.games, key: "G", onPress: openPastGames },
  { name: "help", label: "How to play", icon: ICONS.help, key: "?", onPress: openHelp },
];

/** These are behind "More" unless the window is wide. @type {import("./ui/dom.js").ButtonOptions[]} */
const THE_REST = [
  { name: "rooms", label: "Rooms", icon: ICONS.room, onPress: openRooms },
  { name: "puzzles", label: "Puzzles", icon: PUZZLE_ICON, onPress: () => navigate("#/puzzles") },
  { name: "analysis", label: "Analysis board", icon: ICONS.analyse, onPress: () => navigate("#/analysis") },
  { name: "settings", label: "Settings", icon: ICONS.settings, onPress: openSettings },
];

export function drawMenu() {
  const rest = html("div.more", { popover: "auto" }, ...THE_REST.map(button));
  rest.addEventListener("click", () => rest.togglePopover(false));
  const more = html("button", { type: "button", name: "more", title: "More" }, icon(ICONS.more), html("span", "More"));
  more.popoverTargetElement = rest;
  const shown = ALWAYS_SHOWN.map((item) => Object.assign(button(item), { title: item.label }));
  return html("nav", { "aria-label": "Menu" }, ...shown, more, rest);
}
