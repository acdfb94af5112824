import { lastSetup, rememberSetup } from "../state/preferences.js";
import { byId } from "../ui/dom.js";
import { dialogById, fillForm, formById, onSubmit, openDialog } from "./dialog.js";
import { fillName, saveName } from "./name-field.js";

/** @import {Opponent, Setup} from "../api/games.js" */

/** The two seats' names under "Who starts", and the words on the button. */
const WORDING = {
  computer: ["You", "Computer", "Start game"],
  local: ["Player 1", "Player 2", "Start game"],
  remote: ["You", "Your friend", "Get the link"],
};

const form = formById("setup");

function readSetup() {
  const { opponent, level, first, seedsPerPit, moveTimeMs, emptyCapture } = Object.fromEntries(new FormData(form));
  const numbers = { seedsPerPit: Number(seedsPerPit), moveTimeMs: Number(moveTimeMs) };
  return /** @type {Setup} */ ({ opponent, level, first, ...numbers, emptyCapture: Boolean(emptyCapture) });
}

function showRelevantFields() {
  const { opponent } = readSetup();
  for (const field of form.querySelectorAll("[data-for]")) {
    field.toggleAttribute("hidden", field.getAttribute("data-for") !== opponent);
  }
  for (const [index, id] of ["first-south", "first-north", "setup-start"].entries()) {
    byId(id).textContent = WORDING[opponent][index];
  }
}

/**
 * @param {(setup: Setup) => Promise<void>} start
 * @param {Opponent} [opponent] Chosen in place of the remembered one.
 */
export function openNewGame(start, opponent) {
  fillForm(form, { ...lastSetup(), ...(opponent && { opponent }) });
  fillName("setup-name");
  showRelevantFields();
  form.onchange = showRelevantFields;
  onSubmit("new-game-dialog", async () => {
    const setup = readSetup();
    if (setup.opponent === "remote") await saveName("setup-name");
    await start(setup);
    rememberSetup(setup);
    dialogById("new-game-dialog").close();
  });
  openDialog("new-game-dialog");
}
