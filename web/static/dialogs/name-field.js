import { knownPlayer, rename } from "../api/player.js";
import { inputById } from "../ui/dom.js";

/** Shows the player's name in a field, unless something was typed while it loaded. @param {string} id */
export async function fillName(id) {
  const field = inputById(id);
  field.value = "";
  const player = await knownPlayer().catch(() => undefined);
  if (player && player.name !== field.placeholder) field.value ||= player.name;
}

/** @param {string} id */
export const saveName = (id) => rename(inputById(id).value.trim());
