// The screen on which a game is played or watched. Without a game in its address, it resumes the last or deals a new one.

import { createGame, findGame, getMoves } from "../../api/games.js";
import { setGameOnScreen } from "../../news.js";
import { navigate, setAddress } from "../../router.js";
import { analysisAddress, gameAddress, reviewAddress } from "../../state/addresses.js";
import { nearSide, ruleOf } from "../../state/position.js";
import { lastSetup } from "../../state/preferences.js";
import { setRuleInForce } from "../../state/rule.js";
import { load, save } from "../../state/storage.js";
import { confirmFirst } from "../../ui/dialog.js";
import { html } from "../../ui/dom.js";
import { lazily, useStyles } from "../../ui/loading.js";
import { announce, notify } from "../../ui/messages.js";
import { does, headline } from "../../ui/words.js";
import * as changes from "./changes.js";
import { drawInvite } from "./invite.js";
import { offerToJoin } from "./join.js";
import { MoveList } from "./move-list.js";
import { Offers } from "./offers.js";
import { Panels } from "./panels.js";
import { Table } from "./table.js";

/** @import {Game, Update} from "../../api/games.js" */
/** @import {Dialog} from "../../ui/dialog.js" */

useStyles(import.meta.resolve("./play.css"));

const openNewGame = lazily(() => import("../../dialogs/new-game.js"));

/** @param {import("../../router.js").Visit} visit */
export async function open({ params: { id, invite }, signal }) {
  const game = await findOrDeal(id);
  const { moves } = game.history.length > 0 ? await getMoves(game, game.history.length - 1) : { moves: [] };
  signal.throwIfAborted();
  const invited = game.id === id && game.you.length === 0;
  return new Play({ game, moves: moves.slice(0, 1) }, invited ? invite : undefined, signal).element;
}

/** @param {string} [id] */
async function findOrDeal(id) {
  const wanted = id ?? load("lastGame", "");
  let game = wanted ? await findGame(wanted) : undefined;
  // A rematch that has not begun is shown as an offer, under the game before it.
  if (game?.rematchOf && (game.status === "waiting" || game.status === "cancelled"))
    game = await findGame(game.rematchOf);
  const unfinished = game?.status === "waiting" || game?.status === "playing";
  if (game && (id || (unfinished && game.you.length > 0))) return game;
  const setup = lastSetup();
  const created = await createGame(setup.opponent === "remote" ? { ...setup, opponent: "computer" } : setup);
  if (id) notify("That game is not on this server, so here is a new one.");
  return created.game;
}

/** Joins a game's table to the buttons and dialogs around it. */
class Play {
  #table;
  #panels;
  #offers;
  #inviteCard;
  /** The invitation in the address, until its seat is taken. */
  #invite;
  /** @type {Dialog | undefined} */
  #joinDialog;
  /** @type {MoveList | undefined} */
  #moveList;

  /**
   * @param {Update} start
   * @param {string | undefined} invite
   * @param {AbortSignal} signal
   */
  constructor(start, invite, signal) {
    const { game } = start;
    const table = new Table(start, { heard: (game) => this.#hear(game), drawn: () => this.#render() }, signal);
    this.#table = table;
    this.#invite = invite;
    this.#offers = new Offers(signal, invite ? () => this.#join(invite) : undefined);
    this.#panels = new Panels({
      undo: () => table.interrupt(changes.undo),
      hint: () => table.askForHint(),
      moves: () => {
        this.#moveList = new MoveList(table.session.game);
      },
      analyse: () => this.#analyse(signal),
      resign: () => this.#resign(),
      review: () => navigate(reviewAddress(game)),
      room: () => navigate(`#/room/${game.room}`),
      "next-in-room": () => navigate(`#/room/${game.room}?play`),
      new: openNewGame,
      rematch: () => this.#offers.rematch(),
    });
    this.#inviteCard = drawInvite(game, () => table.interrupt(changes.cancellation));
    table.board.element.append(this.#inviteCard);
    const { status, smallPrint, toolbar } = this.#panels;
    this.element = html(
      "div.board-screen.play",
      table.board.element,
      status,
      smallPrint,
      this.#offers.element,
      toolbar,
    );

    setRuleInForce(ruleOf(game));
    signal.addEventListener("abort", () => setGameOnScreen());
    this.#hear(game);
    if (this.#invite) this.#join(this.#invite);
    table.render();
    announce(`${table.board.describe()} ${headline(game)}.`);
  }

  /** Acts on the server's game, which the board may not show yet. @param {Game} game */
  #hear(game) {
    const { session, shown } = this.#table;
    setGameOnScreen(game);
    this.#moveList?.show(game);
    if (this.#invite && game.status !== "waiting") {
      this.#invite = undefined;
      this.#joinDialog?.close();
      if (game.you.length === 0 && game.status !== "cancelled")
        notify("This game already has two players, so you are watching.");
    }
    if (!this.#invite) setAddress(gameAddress(game));
    // Only on arriving or joining: a game in a forgotten tab must not become the one to resume.
    if (game.you.length > 0 && (game === shown || shown.you.length === 0)) save("lastGame", game.id);
    if (game.status === "cancelled" && session.sending) {
      save("lastGame", "");
      navigate("#/", { replace: true });
    }
  }

  #render() {
    const { shown, session, ready, activity } = this.#table;
    const moving = session.outbox.waiting.some(({ name }) => name === "move");
    this.#panels.showStatus(shown, activity);
    this.#panels.showControls(shown, { undo: session.game.canUndo || moving, hint: ready });
    this.#offers.show(shown);
    this.#inviteCard.hidden = shown.status !== "waiting" || !shown.invite;
    this.element.dataset.version = session.sending ? "" : String(shown.version);
  }

  /** @param {string} invite */
  #join(invite) {
    const { session } = this.#table;
    this.#joinDialog = offerToJoin(session.game, invite, (update) => session.accept(update));
  }

  #resign() {
    const { game } = this.#table.session;
    const text = `${does(game, game.you.length === 1 ? game.you[0] : (game.turn ?? "south"), "lose")} at once.`;
    confirmFirst({ title: "Resign this game?", text, action: "Resign" }, () =>
      this.#table.interrupt(changes.resignation),
    );
  }

  /** During a game against the computer, the analysis board counts as a hint. @param {AbortSignal} signal */
  async #analyse(signal) {
    const { game } = this.#table.session;
    const unaided = game.level && game.you.length > 0 && !game.result && !game.assisted;
    if ((unaided && !(await this.#table.askForHint())) || signal.aborted) return;
    if (unaided) notify("The analysis counts as a hint in your game.");
    const moves = game.history.map(({ pit }) => pit);
    navigate(analysisAddress({ position: game.start, rule: ruleOf(game), moves, near: nearSide(game) }));
  }
}
