import { request } from "../api/http.js";
import { asPlayer, becomePlayer, erasePlayer, playersSetAside } from "../api/player.js";
import { navigate } from "../router.js";
import { deviceLink, inFours } from "../state/addresses.js";
import { changeSettings, settings } from "../state/preferences.js";
import { save } from "../state/storage.js";
import { confirmFirst, Dialog } from "../ui/dialog.js";
import { button, html } from "../ui/dom.js";
import { choices, fillForm, readForm, toggle } from "../ui/forms.js";
import { useStyles } from "../ui/loading.js";
import { notify } from "../ui/messages.js";
import { isolate } from "../ui/words.js";
import { nameField } from "./name-field.js";
import { showLink } from "./qr.js";

/** @import {Player} from "../api/player.js" */

useStyles(import.meta.resolve("./settings.css"));

const ERASE = {
  title: "Erase your player?",
  text: "Your name, records and games are removed for good, on all your devices. A running game with a friend counts as resigned.",
  action: "Erase everything",
};

export function open() {
  const preferences = html(
    "form.fields",
    choices("speed", "Sowing speed", [
      ["slow", "Slow"],
      ["normal", "Normal"],
      ["fast", "Fast"],
      ["instant", "Instant"],
    ]),
    choices("theme", "Theme", [
      ["auto", "Automatic"],
      ["light", "Light"],
      ["dark", "Dark"],
    ]),
    toggle("sound", "Sound"),
  );
  fillForm(preferences, settings());
  preferences.addEventListener("change", ({ target }) => {
    // Only the one that changed, as another tab may have changed the others.
    const { name } = /** @type {HTMLInputElement} */ (target);
    changeSettings({ [name]: readForm(preferences)[name] });
  });

  const name = nameField();
  const outcome = html("p.muted", { role: "status" });
  const rename = html("form.rename", name.element, button({ name: "save", label: "Save" }), outcome);
  const erase = button({
    name: "erase",
    label: "Erase my player and games",
    onPress() {
      dialog.close();
      confirmFirst(ERASE, eraseEverything);
    },
  });

  /** @type {(name: string, label: string, task: () => Promise<void>) => HTMLElement} */
  const action = (name, label, task) =>
    button({ name, label, onPress: () => dialog.attempt(() => task().then(() => dialog.close())) });
  const devices = html(
    "div.actions",
    action("link", "Use on another device", offerLink),
    ...playersSetAside().map((player) => action("switch", `Switch to ${isolate(player.name)}`, () => switchTo(player))),
  );

  const dialog = new Dialog({ name: "settings", title: "Settings" }, preferences, rename, html("div", devices), erase);
  dialog.onSubmit(rename, async () => {
    outcome.textContent = "";
    const saved = await name.save();
    outcome.textContent = saved ? "Name saved." : "Type a name first. Yours is unchanged.";
  });
}

async function offerLink() {
  /** @type {{link: string}} */
  const { link } = await asPlayer("POST", "/players/me/links");
  const text = `Scan this there, or open the link, which ends in ${inFours(link)}. It works once, for ten minutes, and whoever opens it becomes you.`;
  await showLink("Use on another device", text, deviceLink(link));
}

/** @param {Player} player */
async function switchTo(player) {
  // It may have been renamed or erased on another device.
  const known = { ...player, ...(await request("GET", "/players/me", player)) };
  await becomePlayer(known);
  navigate("#/");
  notify(`You are now playing as ${isolate(known.name)}.`);
}

async function eraseEverything() {
  await erasePlayer();
  save("lastGame", "");
  save("rooms", []);
  navigate("#/", { replace: true });
  notify("Your player, records and games were erased.");
}
