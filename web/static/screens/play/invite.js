// The card that a remote game shows its creator until the friend joins.

import { inviteLink } from "../../state/addresses.js";
import { button, html } from "../../ui/dom.js";
import { notify } from "../../ui/messages.js";

/** @type {(game: import("../../api/games.js").Game, onCancel: () => unknown) => HTMLElement} */
export function drawInvite(game, onCancel) {
  const url = inviteLink(game);
  const link = html("input", { type: "text", "aria-label": "Invite link", readonly: true, value: url });
  link.addEventListener("focus", () => link.select());
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(url);
      notify("Link copied.");
    } catch {
      // Over plain HTTP a page may not use the clipboard.
      link.focus();
      notify("The link is selected: copy it from there.");
    }
  };
  // Sharing rejects when its sheet is dismissed.
  const share = () => navigator.share({ title: "Play Kalah with me", url }).catch(() => {});
  const local = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
  return html(
    "section.invite.card",
    { "aria-label": "Invitation" },
    html("h2", "Send this link to a friend"),
    html("p", "The first person to accept it plays you.", local && " This address works only on this computer."),
    link,
    html(
      "div.actions",
      button({ name: "cancel", label: "Cancel", onPress: onCancel }),
      "share" in navigator && button({ name: "share", label: "Share", onPress: share }),
      button({ name: "copy", label: "Copy link", look: "primary", onPress: copy }),
    ),
  );
}
