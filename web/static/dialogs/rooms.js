// The ways into a room: by its code, from those visited before, or by opening one.

import { createRoom, getRoom } from "../api/rooms.js";
import { navigate } from "../router.js";
import { inFours, roomAddress } from "../state/addresses.js";
import { load } from "../state/storage.js";
import { Dialog } from "../ui/dialog.js";
import { button, html } from "../ui/dom.js";
import { fillForm, readForm } from "../ui/forms.js";
import { useStyles } from "../ui/loading.js";
import { isolate } from "../ui/words.js";
import { boardFields, clockField } from "./setup-fields.js";

/** @import {Room} from "../api/rooms.js" */

useStyles(import.meta.resolve("./rooms.css"));

export function open() {
  const input = html("input", {
    type: "text",
    name: "code",
    required: true,
    autofocus: true,
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
  });
  const visited = load("rooms", /** @type {Room[]} */ ([])).map((room) =>
    html("a.button", { href: roomAddress(room), "data-close": true }, isolate(room.name || inFours(room.code))),
  );
  const create = () => {
    dialog.close();
    openNewRoom();
  };
  const actions = [
    button({ name: "create", label: "Open a new room", onPress: create }),
    button({ name: "enter", label: "Enter", look: "primary" }),
  ];
  const onSubmit = async () => navigate(roomAddress(await getRoom(codeIn(input.value))));
  const dialog = new Dialog(
    { name: "rooms", title: "Rooms", actions, onSubmit },
    html("p.muted", "A room pairs a class or a club for games, and keeps their standings."),
    html("label.field", "Room code", input),
    visited.length > 0 && html("div.field", "Your recent rooms", html("div.actions", ...visited)),
  );
}

/** Finds the code in what was typed or pasted, which may be the whole link. @param {string} text */
const codeIn = (text) =>
  text
    .normalize("NFKC")
    .replace(/.*\/room\/|\?.*/gi, "")
    .replace(/[^a-z\d]/gi, "") || "-"; // no room has this code, so the server says what a code looks like

function openNewRoom() {
  const name = html("input", { type: "text", name: "title", maxlength: 40, placeholder: "Friday club" });
  const board = boardFields({}, "fair");
  const clock = clockField();
  // Without a clock, a player who walks away would keep an opponent out of the room.
  fillForm(clock, { moveTimeMs: 120_000 });
  const onSubmit = async () => {
    const moveTimeMs = Number(readForm(clock).moveTimeMs) || undefined;
    navigate(roomAddress(await createRoom({ name: name.value.trim(), moveTimeMs, ...board.read() })));
  };
  const actions = [button({ name: "start", label: "Open the room", look: "primary" })];
  new Dialog(
    { name: "new-room", title: "New room", actions, onSubmit },
    html("div.fields", html("label.field", "Room name", name), clock, board.seeds, board.more),
  );
}
