import * as api from "../../api/games.js";
import { asApiError } from "../../api/http.js";
import { followGames } from "../../api/live.js";
import { navigate } from "../../router.js";
import { gameAddress } from "../../state/addresses.js";
import { nearSide, other } from "../../state/position.js";
import { lastSetup, rememberSetup } from "../../state/preferences.js";
import { button, html } from "../../ui/dom.js";
import { announce, notify, notifyError } from "../../ui/messages.js";
import { LEVEL_NAMES, nameOf } from "../../ui/words.js";
import { suggestLevel } from "./ladder.js";
import { setupOf, startGame } from "./start.js";

/** @import {Game} from "../../api/games.js" */

/** @type {(name: string, label: string, onPress: () => unknown) => HTMLElement} */
const primary = (name, label, onPress) => button({ name, label, look: "primary", onPress });

/** The strip under the board that offers what comes next: a free seat, a rematch, or another level. */
export class Offers {
  element = html("div.offer", { hidden: true });
  #signal;
  #onJoin;
  /** @type {Game | undefined} */
  #game;
  /** Each rematch that has been offered, as last heard of. @type {Map<string, Game>} */
  #rematches = new Map();
  #withdrawing = false;

  /**
   * @param {AbortSignal} signal
   * @param {() => unknown} [onJoin] Given if the viewer has an invitation.
   */
  constructor(signal, onJoin) {
    this.#signal = signal;
    this.#onJoin = onJoin;
  }

  /** @param {Game} game */
  show(game) {
    const before = this.#game;
    this.#game = game;
    if (game.version === before?.version) return;
    if (game.rematch && game.rematch !== before?.rematch) {
      const update = (/** @type {api.Update} */ { game: next }) =>
        next.id === game.rematch && this.#hearOfRematch(next);
      followGames([game.rematch], { update }, this.#signal);
    }
    if (!game.rematch) this.#offer("");
    if (game.status === "waiting" && this.#onJoin) {
      this.#offer(`${nameOf(game, "south")} invites you.`, primary("join", "Join the game", this.#onJoin));
    }
    if (game.result && game.you.length > 0) this.#suggestLevel(game);
  }

  /** Offers or accepts a rematch with a friend, and starts one at once with anyone else. */
  async rematch() {
    const game = /** @type {Game} */ (this.#game);
    try {
      if (game.opponent !== "remote") return await startGame(setupOf(game));
      const { game: next } = await api.rematch(game);
      if (next.status !== "waiting") return this.#open(next);
      // The friend's reply may have overtaken this answer, so the two are heard in their true order.
      const overtaking = this.#rematches.get(next.id);
      this.#rematches.delete(next.id);
      this.#hearOfRematch(next);
      if (overtaking) this.#hearOfRematch(overtaking);
    } catch (error) {
      notifyError(error);
    }
  }

  /** @param {Game} next */
  #hearOfRematch(next) {
    const [game, before] = [/** @type {Game} */ (this.#game), this.#rematches.get(next.id)];
    // A new stream repeats what is known, and tells of earlier offers too.
    if (before && next.version <= before.version) return;
    this.#rematches.set(next.id, next);
    if (!before && next.status === "cancelled") return;
    const seated = game.you.length > 0;
    const friend = nameOf(game, other(nearSide(game)));
    // Players change sides in a rematch.
    const offeredByMe = seated && next.players?.[other(nearSide(game))];
    if (next.status === "cancelled") {
      if (seated && !this.#withdrawing) notify(`${friend} ${offeredByMe ? "declined" : "withdrew"} the rematch.`);
      this.#withdrawing = false;
      this.#offer("");
    } else if (next.status !== "waiting") {
      if (before?.status === "waiting") this.#open(next);
      else
        this.#offer(
          "This game had a rematch.",
          primary("next", "Next game", () => this.#open(next)),
        );
    } else if (offeredByMe) {
      this.#offer(`You have offered ${friend} a rematch.`, this.#refusal("Withdraw", next));
    } else if (seated) {
      this.#offer(
        `${friend} offers a rematch.`,
        this.#refusal("Decline", next),
        primary("accept", "Accept", () => this.rematch()),
      );
    }
  }

  /** @type {(label: string, next: Game) => HTMLElement} */
  #refusal(label, next) {
    const onPress = async () => {
      this.#withdrawing = true;
      await api.resign(next).catch((error) => {
        this.#withdrawing = false;
        // If the game has moved on, its own event says how.
        if (!asApiError(error).problem.game) notifyError(error);
      });
    };
    return button({ name: "refuse", label, onPress });
  }

  /** @param {Game} next */
  #open(next) {
    if (!this.#signal.aborted) navigate(gameAddress(next));
  }

  /** @param {Game} game */
  async #suggestLevel(game) {
    // A suggestion is a courtesy, so it is not tried again.
    const suggestion = await suggestLevel(game).catch((error) => void asApiError(error));
    if (!suggestion || game.version !== this.#game?.version) return;
    const { level, reason } = suggestion;
    const start = () => {
      rememberSetup({ ...lastSetup(), level });
      return startGame({ ...setupOf(game), level }).catch(notifyError);
    };
    this.#offer(reason, primary("level", `Try ${LEVEL_NAMES[level]}`, start));
  }

  /** @type {(text: string, ...buttons: HTMLElement[]) => void} */
  #offer(text, ...buttons) {
    if (this.element.contains(document.activeElement)) this.element.parentElement?.focus();
    this.element.hidden = !text;
    this.element.replaceChildren(html("p", text), html("div.actions", ...buttons));
    if (text) announce(text);
  }
}
