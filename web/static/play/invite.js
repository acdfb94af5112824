// The card that a remote game shows its creator until the friend joins.

import { inviteLink } from "../state/route.js";
import { byId, inputById, onPress } from "../ui/dom.js";
import { notify } from "../ui/messages.js";

const link = inputById("invite-link");

/** @param {import("../api/games.js").Game} [game] */
export function showInvite(game) {
  const waiting = game?.status === "waiting" && game.invite;
  byId("invite").hidden = !waiting;
  if (waiting) link.value = inviteLink(game);
}

export function setUpInvite() {
  byId("invite-local").hidden = !/^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
  byId("invite-share").hidden = !navigator.share;
  link.addEventListener("focus", () => link.select());
  // Sharing rejects when its sheet is dismissed.
  onPress("invite-share", () => navigator.share({ title: "Play Kalah with me", url: link.value }).catch(() => {}));
  onPress("invite-copy", async () => {
    try {
      await navigator.clipboard.writeText(link.value);
      notify("Link copied.");
    } catch {
      // Over plain HTTP a page may not use the clipboard.
      link.focus();
      notify("The link is selected: copy it from there.");
    }
  });
}
