import { join } from "../../api/games.js";
import { nameField } from "../../dialogs/name-field.js";
import { reopen } from "../../router.js";
import { Dialog, dismissButton } from "../../ui/dialog.js";
import { button, html } from "../../ui/dom.js";
import { describeRules, nameOf } from "../../ui/words.js";

/**
 * Asks before taking the seat, since an invite works once and joining starts the clock.
 * @type {(game: import("../../api/games.js").Game, invite: string) => Dialog}
 */
export function offerToJoin(game, invite) {
  const name = nameField();
  const accept = Object.assign(button({ name: "accept", label: "Join the game", look: "primary" }), {
    autofocus: true,
  });
  const onSubmit = async () => {
    await name.save();
    await join(game, invite);
    reopen();
  };
  const title = `${nameOf(game, "south")} invites you to play`;
  const actions = [dismissButton("Just watch"), accept];
  return new Dialog({ name: "join", title, actions, onSubmit }, html("p.muted", describeRules(game)), name.element);
}
