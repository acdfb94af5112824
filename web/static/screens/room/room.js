// A room's live page, for a phone and for a projector. With "?play", a member seeks the next game at once.

import { ApiError, asApiError } from "../../api/http.js";
import { followGames, followRoom } from "../../api/live.js";
import { knownPlayer } from "../../api/player.js";
import { closeRoom, getRoom, removeMember, standingsFile } from "../../api/rooms.js";
import { drawQR, showLink } from "../../dialogs/qr.js";
import { problemScreen, setAddress } from "../../router.js";
import { inFours, roomAddress, roomLink } from "../../state/addresses.js";
import { ruleOf } from "../../state/position.js";
import { setRuleInForce } from "../../state/rule.js";
import { load, save } from "../../state/storage.js";
import { confirmFirst, Dialog, dismissButton } from "../../ui/dialog.js";
import { button, html } from "../../ui/dom.js";
import { lazily, useStyles } from "../../ui/loading.js";
import { clearTrouble, notifyError, showTrouble } from "../../ui/messages.js";
import { reachWarning } from "../../ui/share.js";
import { setTitle } from "../../ui/title.js";
import { describeRules, isolate } from "../../ui/words.js";
import "../play/play.js"; // so that a game does not wait for its screen while its clock runs
import { Lists } from "./lists.js";
import { Seeker } from "./seeker.js";

/** @import {Room} from "../../api/rooms.js" */

useStyles(import.meta.resolve("./room.css"));

const ROOMS_REMEMBERED = 6;
const CLOSE = {
  title: "Close this room?",
  text: "No more games will start, and it cannot be opened again. Games in progress still count, and the standings stay.",
  action: "Close the room",
};

const openRooms = lazily(() => import("../../dialogs/rooms.js"));

/** @param {import("../../router.js").Visit} visit */
export async function open({ params, query, signal }) {
  /** @type {Room} */
  let room;
  try {
    room = await getRoom(params.code);
  } catch (error) {
    return noSuchRoom(asApiError(error));
  }
  const [me, qr] = await Promise.all([knownPlayer(), drawQR(roomLink(room))]);
  signal.throwIfAborted();
  const { code, name, host } = room;
  const title = name || "Kalah room";
  setTitle(isolate(title));
  setRuleInForce(ruleOf(room));
  // Without "?play", so that Back and a reload seek no game.
  setAddress(roomAddress(room));
  // Rooms are listed nowhere else, so this is how a host finds theirs again.
  const others = load("rooms", [{ code, name }]).filter((each) => each.code !== code);
  save("rooms", [{ code, name }, ...others].slice(0, ROOMS_REMEMBERED));

  const seeker = new Seeker(room, me?.id, signal);
  const lists = new Lists(me?.id);
  const invite = () => showLink("Invite players", "Anyone with this link can watch and play.", roomLink(room));
  const tools = {
    invite: button({ name: "invite", label: "Invite", onPress: () => invite().catch(notifyError) }),
    csv: html("a.button", { href: standingsFile(room), download: true }, "Download CSV"),
    remove: button({ name: "remove", label: "Remove a member", onPress: () => offerRemoval(room) }),
    close: button({ name: "close", label: "Close room", onPress: () => confirmFirst(CLOSE, () => closeRoom(room)) }),
  };
  const plaque = html(
    "section.plaque",
    { "aria-label": "How to enter" },
    qr,
    html(
      "div",
      html("b.code", inFours(code)),
      html("p", `Scan, or enter this code under Rooms at ${location.host}.`, reachWarning),
    ),
  );

  /** @param {Room} now */
  function show(now) {
    room = now;
    clearTrouble("");
    seeker.show(room);
    lists.show(room);
    plaque.hidden = tools.invite.hidden = room.closed;
    tools.remove.hidden = !host || room.standings.length === 0;
    tools.close.hidden = !host || room.closed;
  }

  show(room);
  // Standings that have stopped changing must not pass for live ones.
  followGames([], { update() {}, broke: () => showTrouble(new ApiError(0)) }, signal);
  followRoom(code, show, signal);
  if (query.has("play") && !room.closed && room.standings.some(({ player }) => player.id === me?.id)) seeker.start();

  return html(
    "div.room",
    html("header", html("h2", html("bdi", title)), html("p.muted", describeRules(room))),
    html("div.door", seeker.element, plaque, html("div.actions.tools", ...Object.values(tools))),
    lists.activity,
    lists.standings,
  );
}

/** @param {ApiError} error */
function noSuchRoom(error) {
  if (error.status !== 404) throw error;
  const screen = problemScreen("No such room", error.message);
  screen.lastElementChild?.prepend(button({ name: "code", label: "Enter a code", onPress: openRooms }));
  return screen;
}

/** The member is chosen in a dialog, as rows of the standings may move under a finger. @param {Room} room */
function offerRemoval(room) {
  const members = room.standings.map(({ player, rating }, place) =>
    html("option", { value: player.id }, `${place + 1}. ${isolate(player.name)} (${rating})`),
  );
  const select = html("select", { required: true }, html("option", { value: "" }, "Choose…"), ...members);
  const actions = [dismissButton("Cancel"), button({ name: "yes", label: "Remove", look: "danger" })];
  new Dialog(
    { name: "remove", title: "Remove a member", actions, onSubmit: () => removeMember(room, select.value) },
    html("p.muted", "They leave the standings, lose any game in progress, and cannot come back."),
    html("label.field", "Member", select),
  );
}
