// Connects the page's buttons and keys to the app.

import { playerEvents } from "./api/player.js";
import { App } from "./app.js";
import { confirmFirst, setUpDialogs } from "./dialogs/dialog.js";
import { openHelp } from "./dialogs/help.js";
import { openMoveList } from "./dialogs/move-list.js";
import { openNewGame } from "./dialogs/new-game.js";
import { openPastGames } from "./dialogs/past-games.js";
import { setUpSettings } from "./dialogs/settings.js";
import { setUpInvite } from "./play/invite.js";
import { PITS } from "./state/position.js";
import { gameRoute, reviewRoute } from "./state/route.js";
import { inputById, onPress } from "./ui/dom.js";
import { listenToKeys } from "./ui/keys.js";
import { announce, notify, notifyError } from "./ui/messages.js";
import { describeBoard, does } from "./ui/words.js";

/** @import {Game, Setup} from "./api/games.js" */

const app = new App();

/** @param {Setup} setup */
const start = (setup) => app.start(setup);

/** @type {(id: string, action: (game: Game) => unknown) => void} */
const onPressInGame = (id, action) => onPress(id, () => app.game && action(app.game));

setUpDialogs();
setUpInvite();
setUpSettings(() => app.erase());

onPress("new-game", () => openNewGame(start));
onPress("play-friend", () => openNewGame(start, "remote"));
onPress("open-games", openPastGames);
onPress("open-help", openHelp);

onPress("undo", () => app.table?.undo());
onPress("hint", () => app.table?.askForHint());
onPressInGame("moves", openMoveList);
onPressInGame("again", (game) => app.playAgain(game).catch(notifyError));
onPressInGame("invite-cancel", (game) => app.cancel(game).catch(notifyError));
onPressInGame("resign", (game) => {
  const loser = game.you.length === 1 ? game.you[0] : (game.turn ?? "south");
  const question = { title: "Resign this game?", text: `${does(game, loser, "lose")} at once.`, action: "Resign" };
  confirmFirst(question, () => app.table?.resign());
});

onPressInGame("open-review", (game) => location.assign(reviewRoute(game)));
onPressInGame("review-close", (game) => location.assign(gameRoute(game)));
onPress("review-back", () => app.review?.back());
onPress("review-forward", () => app.review?.forward());
onPress("review-mistake", () => app.review?.nextMistake());
onPress("review-play", () => app.review && start(app.review.continuation).catch(notifyError));
const slider = inputById("review-position");
slider.addEventListener("input", () => app.review?.goTo(slider.valueAsNumber));

/** @type {(pit: number) => (event: Event) => void} */
const pitKey = (pit) => (event) => app.press(event, { side: app.game?.turn ?? "south", pit });

listenToKeys({
  ...Object.fromEntries(PITS.map((pit) => [pit, pitKey(pit)])),
  escape: (event) => app.press(event),
  b: () => app.table && announce(describeBoard(app.table.game)),
});

playerEvents.addEventListener("replaced", () =>
  notify("The server no longer knows your player, so you have a new one. The old one is kept and will be tried again."),
);
playerEvents.addEventListener("restored", () => notify("Your earlier player is back, with its records and games."));

addEventListener("hashchange", () => app.followRoute());
app.followRoute();
