import { startGame } from "../screens/play/start.js";
import { lastSetup, rememberSetup } from "../state/preferences.js";
import { Dialog } from "../ui/dialog.js";
import { button, html } from "../ui/dom.js";
import { choices, fillForm, readForm } from "../ui/forms.js";
import { LEVEL_NAMES } from "../ui/words.js";
import { nameField } from "./name-field.js";
import { boardFields, clockField } from "./setup-fields.js";

/** @import {Opponent, Setup} from "../api/games.js" */

/** The two seats' names under "Who starts", and the words on the button. */
const WORDING = {
  computer: ["You", "Computer", "Start game"],
  local: ["Player 1", "Player 2", "Start game"],
  remote: ["You", "Your friend", "Get the link"],
};

/** @param {Opponent} [opponent] Chosen in place of the remembered one. */
export function open(opponent) {
  const name = nameField();
  const level = choices("level", "Level", Object.entries(LEVEL_NAMES));
  const clock = clockField();
  const board = boardFields(lastSetup());
  const first = choices("first", "Who starts", [
    ["south", "You"],
    ["north", "Computer"],
    ["random", "Random"],
  ]);
  const start = button({ name: "start", label: "Start game", look: "primary", autofocus: true });
  const fields = html(
    "div.fields",
    choices("opponent", "Opponent", [
      ["computer", "Computer"],
      ["remote", "A friend", "by link"],
      ["local", "Two players", "this device"],
    ]),
    level,
    name.element,
    clock,
    board.seeds,
    first,
    board.more,
  );
  const read = () => {
    const { opponent, level, first, moveTimeMs } = readForm(fields);
    return /** @type {Setup} */ ({ opponent, level, first, moveTimeMs, ...board.read() });
  };
  fields.onchange = () => {
    const { opponent } = read();
    level.hidden = opponent !== "computer";
    name.element.hidden = clock.hidden = opponent !== "remote";
    const [south, north] = first.querySelectorAll("span");
    [south.textContent, north.textContent, start.textContent] = WORDING[opponent];
  };
  fillForm(fields, { ...lastSetup(), ...(opponent && { opponent }) });
  fields.dispatchEvent(new Event("change"));

  const onSubmit = async () => {
    const setup = read();
    if (setup.opponent === "remote") await name.save();
    await startGame(setup);
    rememberSetup(setup);
  };
  new Dialog({ name: "new-game", title: "New game", actions: [start], onSubmit }, fields);
}
