import { join } from "../../api/games.js";
import { nameField } from "../../dialogs/name-field.js";
import { Dialog, dismissButton } from "../../ui/dialog.js";
import { button, html } from "../../ui/dom.js";
import { describeRules, nameOf } from "../../ui/words.js";

/** @import {Game, Update} from "../../api/games.js" */

/**
 * Asks before taking the seat, since an invite works once and joining starts the clock.
 * @type {(game: Game, invite: string, onJoined: (update: Update) => void) => Dialog}
 */
export function offerToJoin(game, invite, onJoined) {
  const name = nameField();
  const accept = button({ name: "accept", label: "Join the game", look: "primary", autofocus: true });
  const onSubmit = async () => {
    await name.save();
    onJoined(await join(game, invite));
  };
  const title = `${nameOf(game, "south")} invites you to play`;
  const actions = [dismissButton("Just watch"), accept];
  return new Dialog({ name: "join", title, actions, onSubmit }, html("p.muted", describeRules(game)), name.element);
}
