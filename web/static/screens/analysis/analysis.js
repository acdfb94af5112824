// The analysis board. All that it shows is in its address, so Back and reload simply open it again.

import { analyse } from "../../api/positions.js";
import { navigate, setAddress } from "../../router.js";
import { analysisAddress, lineReviewAddress, setUpAddress } from "../../state/addresses.js";
import { moverOf } from "../../state/position.js";
import { lastSetup } from "../../state/preferences.js";
import { Dialog, dismissButton } from "../../ui/dialog.js";
import { button, enable, html } from "../../ui/dom.js";
import { choices, fillForm, readForm } from "../../ui/forms.js";
import { ICONS } from "../../ui/icons.js";
import { addKeys } from "../../ui/keys.js";
import { useStyles } from "../../ui/loading.js";
import { notify } from "../../ui/messages.js";
import { setTitle } from "../../ui/title.js";
import { LEVEL_NAMES } from "../../ui/words.js";
import { Line, Steps } from "../study/line.js";
import { readLink } from "../study/link.js";
import { playOn } from "../study/play-on.js";
import { COMPASS, describeScore, spellTurn } from "../study/words.js";
import { SetUp } from "./set-up.js";
import { labelsFor, View } from "./view.js";

/** @import {Level, Move, Place, Side} from "../../api/games.js" */
/** @import {Analysis} from "../../api/positions.js" */
/** @import {Mark, Note} from "../../board/board.js" */
/** @import {Moves} from "../study/line.js" */

useStyles(import.meta.resolve("./analysis.css"));

/** A quick first answer, and then better ones until every score is proven. */
const THINKING_MS = [60, 1000, 8000];
const TAPS = ["1st", "2nd", "3rd"];
const EDIT_ICON = "m4 20 1-4.5L16.5 4 20 7.5 8.5 19ZM14 6.5l3.5 3.5";

/** @param {import("../../router.js").Visit} visit */
export async function open({ query, signal }) {
  const { line, at, rule, near, faults } = await readLink(query, signal);
  setTitle("Analysis board");
  const screen = line
    ? new AnalysisBoard(line, at, near, signal)
    : new SetUp({ position: query.get("position") ?? "", rule: rule ?? "standard", near }, signal);
  if (faults.length > 0) {
    const options = { name: "broken-link", title: "This link is damaged", actions: [dismissButton("Go on")] };
    new Dialog(options, ...faults.map((fault) => html("p", fault)));
  }
  return screen.element;
}

class AnalysisBoard {
  #line;
  #view;
  /** The best answer so far for each position, and how many rounds of thinking it has had. @type {Map<string, Analysis & {rounds: number}>} */
  #known = new Map();
  /** The line that the last branch replaced, and where the two part. @type {{moves: Move[], at: number} | undefined} */
  #former;
  /** @type {{moves: Move[], at: number}} */
  #before;
  #moves = html("ol.moves", { "aria-label": "Moves", tabindex: 0 });
  #steps = new Steps({ back: () => this.#line.goTo(this.#line.at - 1), forward: () => this.#line.step() }, this.#moves);
  #switch = button({ name: "former", label: "Other line", key: "O", onPress: () => this.#switchLines() });
  #best = button({
    name: "best",
    label: "Best",
    icon: ICONS.hint,
    key: "H",
    look: "primary",
    onPress: () => void this.#line.play(this.#analysis?.bestTurn ?? []),
  });
  #review = button({
    name: "review",
    label: "Review",
    icon: ICONS.review,
    key: "R",
    onPress: () => navigate(lineReviewAddress({ ...this.#line.link, near: this.#view.near })),
  });
  #play = button({ name: "play", label: "Play", icon: ICONS.play, key: "P", onPress: () => this.#offerGame() });

  /**
   * @param {Moves} moves
   * @param {number} at
   * @param {Side} near
   * @param {AbortSignal} signal
   */
  constructor(moves, at, near, signal) {
    const config = { labels: labelsFor(moves.rule), onPress: (/** @type {Place} */ place) => this.#press(place) };
    const listener = {
      render: () => this.#render(),
      onArrive: (/** @type {boolean} */ played) => this.#arrive(played),
    };
    const line = new Line(moves, config, listener, signal);
    this.#line = line;
    this.#before = { moves: line.moves, at };
    this.#view = new View(line.board, near, () => this.#writeAddress(false));
    const edit = () => navigate(setUpAddress({ position: line.position, rule: line.rule, near: this.#view.near }));
    const setUp = button({ name: "set-up", label: "Set up", icon: EDIT_ICON, key: "S", onPress: edit });
    const toolbar = html("div.toolbar", this.#best, setUp, ...this.#view.buttons, this.#review, this.#play);
    this.#moves.after(this.#switch);
    this.element = html(
      "div.board-screen.study.analysis",
      line.board.element,
      line.status,
      this.#steps.element,
      toolbar,
    );
    addKeys({ home: () => line.goTo(0), end: () => line.goTo(line.moves.length) }, signal);
    line.goTo(at);
  }

  get #analysis() {
    return this.#known.get(this.#line.position);
  }

  /** @param {Place} place */
  #press(place) {
    const { turn } = this.#line;
    if (turn && place.side !== turn) notify(`It is ${COMPASS[turn].whose} move. Set up can change that.`);
    this.#line.press(place);
  }

  /** @param {boolean} played */
  #arrive(played) {
    const { moves, at } = this.#line;
    if (played && this.#before.at < this.#before.moves.length) this.#former = this.#before;
    this.#before = { moves, at };
    this.#think();
    this.#writeAddress(played);
  }

  #switchLines() {
    if (!this.#former) return;
    const { moves, at } = this.#former;
    this.#former = { moves: this.#line.moves, at };
    this.#line.moves = moves;
    this.#line.goTo(at + 1);
  }

  /** A new move is a new page, which Back takes back. A step along the line is not. @param {boolean} push */
  #writeAddress(push) {
    setAddress(analysisAddress({ ...this.#line.link, near: this.#view.near }), { push });
  }

  async #think() {
    const { position, rule, here } = this.#line;
    for (let round = this.#analysis?.rounds ?? 0; round < THINKING_MS.length; ) {
      const analysis = await analyse({ position, rule }, THINKING_MS[round], here);
      round = analysis.exact && analysis.moves.every(({ exact }) => exact) ? THINKING_MS.length : round + 1;
      this.#known.set(position, { ...analysis, rounds: round });
      this.#render();
    }
  }

  #offerGame() {
    const sides = /** @type {[string, string][]} */ (Object.entries(COMPASS).map(([side, { name }]) => [side, name]));
    const fields = html(
      "div.fields",
      choices("side", "You play", sides),
      choices("level", "Against the computer at", Object.entries(LEVEL_NAMES)),
    );
    fillForm(fields, { side: moverOf(this.#line.position), level: lastSetup().level });
    const start = button({ name: "start", label: "Start game", look: "primary", autofocus: true });
    const onSubmit = () => playOn(this.#line, /** @type {{side: Side, level: Level}} */ (readForm(fields)));
    const note = html("p.muted", "A game from a position counts in no record.");
    new Dialog({ name: "play-on", title: "Play on from here", actions: [start], onSubmit }, fields, note);
  }

  #render() {
    const line = this.#line;
    const { turn, state, moves } = line;
    const sown = line.shown < line.at ? moves[line.shown] : undefined;
    const analysis = sown ? undefined : this.#analysis;
    if (sown) line.say(`${COMPASS[sown.side].name} plays pit ${sown.pit}`, "");
    else if (!analysis) line.say(turn ? `${COMPASS[turn].name} to move` : "The game is over", "");
    else line.say(describeScore(COMPASS, moverOf(analysis.position), analysis), advise(analysis));
    line.board.set({
      ...line.offer,
      marks: analysis ? markTaps(analysis) : [],
      notes: analysis ? noteScores(analysis) : [],
    });

    this.#steps.allow(line.at > 0, line.at < moves.length);
    this.#switch.hidden = !this.#former;
    enable(this.#best, Boolean(this.#analysis?.bestTurn.length));
    enable(this.#review, moves.length > 0);
    enable(this.#play, !state?.result);
    this.#listMoves(line.shown + (sown ? 1 : 0));
  }

  /** @param {number} played */
  #listMoves(played) {
    const line = this.#line;
    const chips = [undefined, ...line.moves].map((move, index) => {
      const name = move && html("span.unseen", `${COMPASS[move.side].name} `);
      const attributes = { class: move?.side, "aria-current": index === played && "step" };
      return Object.assign(html("li", attributes, name, String(move?.pit ?? "Start")), {
        onclick: () => line.goTo(index),
      });
    });
    this.#moves.replaceChildren(...chips);
    this.#moves.scrollLeft = chips[played].offsetLeft - this.#moves.clientWidth / 2;
  }
}

/** @param {Analysis & {rounds: number}} analysis */
function advise({ position, bestTurn, exact, rounds }) {
  if (bestTurn.length === 0) return "The game is over.";
  const certainty = exact
    ? "This is proven."
    : rounds < THINKING_MS.length
      ? "Still thinking…"
      : "This is an estimate.";
  return `${COMPASS[moverOf(position)].whose} best turn: tap ${spellTurn(bestTurn)}. ${certainty}`;
}

/** Numbers the first taps of the best turn, as far as they are on different pits. @type {(analysis: Analysis) => Mark[]} */
function markTaps({ position, bestTurn }) {
  const repeat = bestTurn.findIndex((pit, index) => index >= TAPS.length || bestTurn.indexOf(pit) < index);
  return bestTurn
    .slice(0, repeat < 0 ? undefined : repeat)
    .map((pit, index) => ({ side: moverOf(position), pit, kind: "best", label: bestTurn[1] ? TAPS[index] : "Best" }));
}

/** Each move's score for its mover. A move that gives up the best result is marked as bad. @type {(analysis: Analysis) => Note[]} */
function noteScores({ position, moves, score: best }) {
  const side = moverOf(position);
  return moves.map(({ pit, score, exact }) => ({
    side,
    pit,
    text: `${exact ? "" : "≈"}${["−", "", "+"][Math.sign(score) + 1]}${Math.abs(score)}`,
    spoken: `${describeScore(COMPASS, side, { score, exact })}.`,
    tone: score >= best ? "good" : Math.sign(score) < Math.sign(best) ? "bad" : undefined,
  }));
}
