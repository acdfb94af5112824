import { erasePlayer } from "../api/player.js";
import { navigate } from "../router.js";
import { changeSettings, settings } from "../state/preferences.js";
import { save } from "../state/storage.js";
import { confirmFirst, Dialog } from "../ui/dialog.js";
import { button, html } from "../ui/dom.js";
import { choices, fillForm, readForm, toggle } from "../ui/forms.js";
import { useStyles } from "../ui/loading.js";
import { notify } from "../ui/messages.js";
import { nameField } from "./name-field.js";

useStyles(import.meta.resolve("./settings.css"));

const ERASE = {
  title: "Erase your player?",
  text: "Your name, records and games are removed for good. A running game with a friend counts as resigned.",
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

  const dialog = new Dialog({ name: "settings", title: "Settings" }, preferences, rename, erase);
  dialog.onSubmit(rename, async () => {
    outcome.textContent = "";
    const saved = await name.save();
    outcome.textContent = saved ? "Name saved." : "Type a name first. Yours is unchanged.";
  });
}

async function eraseEverything() {
  await erasePlayer();
  save("lastGame", "");
  navigate("#/", { replace: true });
  notify("Your player, records and games were erased.");
}
