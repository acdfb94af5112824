import { join } from "../api/games.js";
import { byId } from "../ui/dom.js";
import { describeRules, nameOf } from "../ui/words.js";
import { dialogById, onSubmit, openDialog } from "./dialog.js";
import { fillName, saveName } from "./name-field.js";

/** @import {Game} from "../api/games.js" */

/**
 * Asks before taking the seat, since an invite works once and joining starts the clock.
 * @type {(game: Game, invite: string, onJoined: (game: Game) => void) => void}
 */
export function offerToJoin(game, invite, onJoined) {
  byId("join-title").textContent = `${nameOf(game, "south")} invites you to play`;
  byId("join-rules").textContent = describeRules(game);
  fillName("join-name");
  onSubmit("join", async () => {
    await saveName("join-name");
    const joined = await join(game, invite);
    dialogById("join").close();
    onJoined(joined.game);
  });
  openDialog("join");
}
