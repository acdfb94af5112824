import { knownPlayer, rename } from "../api/player.js";
import { html } from "../ui/dom.js";
import "../ui/forms.js";

/** What the server calls a player who has given no name. */
const NAMELESS = "Guest";

/** A field for the player's name, which it shows as soon as that is known. */
export function nameField() {
  const attributes = { type: "text", name: "name", maxlength: 40, placeholder: NAMELESS, autocomplete: "nickname" };
  const input = html("input", attributes);
  knownPlayer().then(
    (player) => {
      if (player && player.name !== NAMELESS) input.value ||= player.name;
    },
    () => {}, // the field stays empty, which changes no name
  );
  return { element: html("label.field", "Your name", input), input, save: () => rename(input.value.trim()) };
}
