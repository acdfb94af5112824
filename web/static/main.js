// Starts what outlives every screen: the menu, the keys, the news of friends and the router.

import { playerEvents } from "./api/player.js";
import { drawMenu } from "./menu.js";
import { listenForNews } from "./news.js";
import { startRouter } from "./router.js";
import { pagePart } from "./ui/dom.js";
import { listenToKeys } from "./ui/keys.js";
import { notify } from "./ui/messages.js";

playerEvents.addEventListener("replaced", () =>
  notify("The server no longer knows your player, so you have a new one. The old one is kept and will be tried again."),
);
playerEvents.addEventListener("restored", () => notify("Your earlier player is back, with its records and games."));

pagePart(".masthead").append(drawMenu());
listenToKeys();
listenForNews();
startRouter();
