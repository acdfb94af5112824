// The screen that a device link opens. It waits for a press, since a link works once and changes who this browser is.

import { asApiError, request } from "../../api/http.js";
import { becomePlayer, knownPlayer } from "../../api/player.js";
import { navigate, problemScreen } from "../../router.js";
import { button, html } from "../../ui/dom.js";
import { notify, notifyError } from "../../ui/messages.js";
import { setTitle } from "../../ui/title.js";
import { isolate } from "../../ui/words.js";
import "../play/play.js"; // both buttons lead there, and the page has preloaded it

const TITLE = "Bring your player to this device";

/** @param {import("../../router.js").Visit} visit */
export async function open({ params: { link }, signal }) {
  const present = await knownPlayer();
  signal.throwIfAborted();
  setTitle(TITLE);

  async function accept() {
    try {
      /** @type {import("../../api/player.js").Player} */
      const player = await request("POST", "/players", { body: { link } });
      await becomePlayer(player);
      navigate("#/", { replace: true });
      notify(`You are now playing as ${isolate(player.name)}. Your games and records are here too.`);
    } catch (caught) {
      const error = asApiError(caught);
      if (error.temporary) return notifyError(error);
      screen.replaceChildren(...problemScreen("This link does not work", error.message).children);
      screen.focus();
    }
  }

  const screen = html(
    "section.problem",
    html("h2", TITLE),
    html("p.muted", "Your name, games and records will be the same on both devices."),
    present &&
      html(
        "p",
        `This browser already has a player, ${isolate(present.name)}. It will be set aside with its games, and Settings can switch back to it.`,
      ),
    html(
      "div.actions",
      html("a.button", { href: "#/" }, "Cancel"),
      button({ name: "accept", label: "Continue", look: "primary", onPress: accept }),
    ),
  );
  return screen;
}
