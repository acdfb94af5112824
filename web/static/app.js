import * as api from "./api/games.js";
import { asApiError } from "./api/http.js";
import { borrowSeat, erasePlayer } from "./api/player.js";
import { Animator } from "./board/animator.js";
import { Board } from "./board/board.js";
import { offerToJoin } from "./dialogs/join.js";
import { Table } from "./play/table.js";
import { Review } from "./review/review.js";
import { seedsPerPit } from "./state/position.js";
import { lastSetup } from "./state/preferences.js";
import { currentRoute, gameRoute, reviewRoute } from "./state/route.js";
import { load, save } from "./state/storage.js";
import { byId } from "./ui/dom.js";
import { clearTrouble, notify, showTrouble } from "./ui/messages.js";

/** @import {Game, Place, Setup} from "./api/games.js" */

const DOUBLE_TAP_MS = 400;
const RETRY_MS = 2000;

/** Decides from the address what is on the board: a game to play or watch, or a review. */
export class App {
  /** @type {Table | Review | undefined} */
  #screen;
  #board = new Board(byId("board"), (event, place) => this.press(event, place));
  #animator = new Animator(this.#board, () => this.#screen?.render());
  #stage = { board: this.#board, animator: this.#animator, onGone: () => this.followRoute() };
  /** Counts navigations, so that a slow one cannot overwrite a later one. */
  #visit = 0;
  #lastPress = { key: "", at: 0 };

  get game() {
    return this.#screen?.game;
  }

  get table() {
    return this.#screen instanceof Table ? this.#screen : undefined;
  }

  get review() {
    return this.#screen instanceof Review ? this.#screen : undefined;
  }

  /**
   * A tap on the board or a pit's key: it skips sowing that is under way, and otherwise plays.
   * @param {Event} event Its own time tells a double tap, however late a busy phone handles it.
   * @param {Place} [place]
   */
  press({ timeStamp: at }, place) {
    const key = `${place?.side} ${place?.pit}`;
    if (key === this.#lastPress.key && at - this.#lastPress.at < DOUBLE_TAP_MS) return;
    this.#lastPress = { key, at };
    if (this.#animator.busy) this.#animator.skip();
    else if (place) this.table?.play(place);
  }

  /** Shows what the address names, and keeps trying while the server cannot be reached. */
  async followRoute() {
    const visit = ++this.#visit;
    try {
      const show = await this.#loadRoute();
      if (visit !== this.#visit) return;
      clearTrouble();
      show();
    } catch (error) {
      if (visit !== this.#visit) return;
      showTrouble(asApiError(error));
      setTimeout(() => visit === this.#visit && this.followRoute(), RETRY_MS);
    }
  }

  /** @param {Setup} setup */
  async start(setup) {
    const { game } = await api.createGame(setup);
    this.#visit++;
    history.pushState(null, "", gameRoute(game));
    this.#play(game);
  }

  /** Starts a game like the one just finished. @param {Game} game */
  playAgain(game) {
    const { opponent, level, emptyCapture, moveTimeMs } = game;
    const setup = { ...lastSetup(), opponent, level, emptyCapture, moveTimeMs };
    const perPit = seedsPerPit(game);
    return this.start([3, 4, 5, 6].includes(perPit) ? { ...setup, seedsPerPit: perPit } : setup);
  }

  /** Withdraws a remote game that nobody has joined. @param {Game} game */
  cancel(game) {
    return this.#abandon(() => api.resign(game));
  }

  async erase() {
    await this.#abandon(erasePlayer);
    notify("Your player, records and games were erased.");
  }

  /**
   * Leaves the game before a request removes it, so that its going is not taken for a fault.
   * @param {() => Promise<unknown>} remove
   */
  async #abandon(remove) {
    this.#screen?.close();
    try {
      await remove();
      save("lastGame", "");
      history.replaceState(null, "", location.pathname);
    } finally {
      this.followRoute();
    }
  }

  /** Fetches what the address needs, and returns the step that shows it. */
  async #loadRoute() {
    const { id, invite, review } = currentRoute();
    const game = await findGame(id ?? load("lastGame", ""));
    if (!game || (!id && (game.result || game.you.length === 0))) {
      const setup = lastSetup();
      const created = await api.createGame(setup.opponent === "remote" ? { ...setup, opponent: "computer" } : setup);
      return () => {
        if (id) notify("That game is not on this server, so here is a new one.");
        this.#play(created.game);
      };
    }
    if (review && game.result && game.history.length > 0) {
      const { moves } = await api.getMoves(game, 0);
      return () => this.#show(reviewRoute(game), () => new Review(game, moves, this.#stage));
    }
    if (!invite || game.you.length > 0) return () => this.#play(game);
    if (game.status === "waiting") {
      return () => {
        this.#play(game, location.hash);
        offerToJoin(game, invite, (joined) => this.#play(joined));
      };
    }
    return () => {
      notify("This game already has two players, so you are watching.");
      this.#play(game);
    };
  }

  /** @type {(game: Game, route?: string) => void} */
  #play(game, route = gameRoute(game)) {
    if (game.you.length > 0) save("lastGame", game.id);
    this.#show(route, () => new Table(game, this.#stage));
  }

  /** @type {(route: string, open: () => Table | Review) => void} */
  #show(route, open) {
    const focused = document.activeElement;
    this.#screen?.close();
    this.#animator.skipAll();
    history.replaceState(null, "", route);
    const { review } = currentRoute();
    byId("review").hidden = !review;
    byId("play").hidden = Boolean(review);
    document.body.classList.remove("loading");
    this.#screen = open();
    if (focused?.closest("[hidden]")) byId(review ? "review-forward" : "status").focus();
  }
}

/** @param {string} id */
async function findGame(id) {
  if (!id) return undefined;
  try {
    const game = await api.getGame(id);
    return game.you.length === 0 && borrowSeat(game) ? await api.getGame(id) : game;
  } catch (error) {
    if (asApiError(error).temporary) throw error;
    return undefined;
  }
}
