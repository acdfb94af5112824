// The card that a remote game shows its creator until the friend joins.

import { inviteLink } from "../../state/addresses.js";
import { button, html } from "../../ui/dom.js";
import { linkControls } from "../../ui/share.js";

/** @type {(game: import("../../api/games.js").Game, onCancel: () => unknown) => HTMLElement} */
export function drawInvite(game, onCancel) {
  const { field, buttons, warning } = linkControls(inviteLink(game), "Invite link");
  return html(
    "section.invite.card",
    { "aria-label": "Invitation" },
    html("h2", "Send this link to a friend"),
    html("p", `The first person to accept it plays you.${warning}`),
    field,
    html("div.actions", button({ name: "cancel", label: "Cancel", onPress: onCancel }), ...buttons),
  );
}
