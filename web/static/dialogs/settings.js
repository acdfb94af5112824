import { changeSettings, settings } from "../state/preferences.js";
import { byId, onPress } from "../ui/dom.js";
import { confirmFirst, dialogById, fillForm, formById, onSubmit, openDialog } from "./dialog.js";
import { fillName, saveName } from "./name-field.js";

const ERASE = {
  title: "Erase your player?",
  text: "Your name, records and games are removed for good. A running game with a friend counts as resigned.",
  action: "Erase everything",
};

function applyTheme() {
  document.documentElement.dataset.theme = settings.theme;
}

/** @param {() => Promise<void>} erase */
export function setUpSettings(erase) {
  const form = formById("preferences");
  applyTheme();
  form.addEventListener("change", () => {
    const chosen = Object.fromEntries(new FormData(form));
    changeSettings({ ...chosen, sound: Boolean(chosen.sound) });
    applyTheme();
  });
  onSubmit("rename", async () => {
    byId("renamed").textContent = "";
    await saveName("settings-name");
    await fillName("settings-name");
    byId("renamed").textContent = "Name saved.";
  });
  onPress("erase", () => {
    dialogById("settings").close();
    confirmFirst(ERASE, erase);
  });
  onPress("open-settings", () => {
    fillForm(form, settings);
    fillName("settings-name");
    byId("renamed").textContent = "";
    openDialog("settings");
  });
}
