import { asApiError, Backoff } from "../../api/http.js";
import { seek } from "../../api/rooms.js";
import { nameField } from "../../dialogs/name-field.js";
import { navigate } from "../../router.js";
import { gameAddress } from "../../state/addresses.js";
import { save } from "../../state/storage.js";
import { html, setText } from "../../ui/dom.js";

/** @import {Room} from "../../api/rooms.js" */

/** The form on which a player gives a name and presses Play. It waits for an opponent, and opens their game. */
export class Seeker {
  #name = nameField();
  #state = html("p", { role: "status" });
  #error = html("p.error", { role: "alert" });
  #button = html("button", { name: "play" });
  #actions = html("div.actions", this.#button);
  element = html("form.card.seeker", this.#name.element, this.#state, this.#actions, this.#error);
  #room;
  #me;
  /** Set while an opponent is sought. @type {AbortController | undefined} */
  #seeking;

  /**
   * @param {Room} room
   * @param {string | undefined} me The player's id.
   * @param {AbortSignal} signal
   */
  constructor(room, me, signal) {
    this.#room = room;
    this.#me = me;
    // Standings full of guests would tell nobody anything.
    Object.assign(this.#name.input, { required: true, pattern: ".*\\S.*", placeholder: "" });
    this.element.addEventListener("submit", (event) => {
      event.preventDefault();
      const game = this.#myGame();
      if (this.#seeking) this.#stop();
      else if (game) navigate(gameAddress(game));
      else this.start(this.#name.save);
    });
    // The second half of a double tap on Play would land on Cancel.
    this.#button.addEventListener("click", (event) => event.detail > 1 && this.#seeking && event.preventDefault());
    signal.addEventListener("abort", () => this.#stop());
    // A page that is kept for the Back button may keep its requests open too.
    addEventListener("pagehide", () => this.#stop(), { signal });
    // A seek holds one of the browser's six connections, so only the latest tab's goes on.
    addEventListener("storage", ({ key }) => key === "kalah.seek" && this.#stop(), { signal });
  }

  /** @param {Room} room */
  show(room = this.#room) {
    this.#room = room;
    const seeking = Boolean(this.#seeking);
    const playing = Boolean(this.#myGame());
    let [state, label] = ["", "Play"];
    if (playing) [state, label] = ["You have a game in progress.", "Back to your game"];
    if (seeking) [state, label] = ["Waiting for an opponent", "Cancel"];
    if (room.closed && !playing) state = "The host has closed this room, so no more games start.";
    setText(this.#state, state);
    setText(this.#button, label);
    this.#button.classList.toggle("primary", !seeking);
    this.#state.classList.toggle("waiting", seeking && !room.closed);
    this.#name.element.hidden = this.#name.input.disabled = Boolean(state);
    this.#actions.hidden = room.closed && !playing;
    this.#error.hidden = room.closed;
  }

  /** @param {() => Promise<unknown>} [prepare] Done before the first seek. */
  async start(prepare) {
    this.#seeking = new AbortController();
    const { signal } = this.#seeking;
    save("seek", Math.random());
    setText(this.#error, "");
    this.show();
    try {
      await prepare?.();
      const game = await this.#awaitGame(signal);
      if (game && !signal.aborted) navigate(gameAddress(game));
    } catch (error) {
      if (signal.aborted) return;
      this.#stop(asApiError(error).message);
    }
  }

  /** @param {AbortSignal} signal */
  async #awaitGame(signal) {
    const backoff = new Backoff();
    while (!signal.aborted) {
      try {
        const { game } = await seek(this.#room, signal);
        if (game) return game;
      } catch (caught) {
        const error = asApiError(caught);
        if (!error.temporary) throw error;
        // The room's page says so itself when the server cannot be reached.
        if (error.status !== 0) setText(this.#error, `${error.message} Trying again…`);
        await new Promise((resume) => setTimeout(resume, backoff.next(error)));
        if (!signal.aborted) setText(this.#error, "");
      }
    }
    return undefined;
  }

  #stop(why = "") {
    setText(this.#error, why);
    this.#seeking?.abort();
    this.#seeking = undefined;
    this.show();
  }

  #myGame() {
    return this.#room.games.find(({ players }) => [players.south.id, players.north.id].includes(this.#me ?? ""));
  }
}
