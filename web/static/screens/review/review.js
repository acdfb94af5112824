// The review. Its address says what it shows: the summary, a move (at=) or a mistake to retry (retry=).

import { review } from "../../api/positions.js";
import { navigate, reopen, setAddress } from "../../router.js";
import { analysisAddress } from "../../state/addresses.js";
import { other } from "../../state/position.js";
import { button, enable, html } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { addKeys } from "../../ui/keys.js";
import { useStyles } from "../../ui/loading.js";
import { notifyError } from "../../ui/messages.js";
import { setTitle } from "../../ui/title.js";
import { Line, Steps } from "../study/line.js";
import { playOn } from "../study/play-on.js";
import { drawGraph } from "./graph.js";
import { ownMistakes, retry } from "./retry.js";
import { gameSubject, lineSubject } from "./subject.js";
import { describeKeyMove, describeVerdict, isMistake, keyMove, tabulate } from "./verdicts.js";

/** @import {Verdict} from "../../api/games.js" */
/** @import {Mark} from "../../board/board.js" */
/** @import {Subject} from "./subject.js" */

useStyles(import.meta.resolve("./review.css"));

const MISTAKE_ICON = "M12 4 3 20h18ZM12 11v3m0 3v.1";

/** Verdicts by line. They take seconds, and estimates would differ on coming back. @type {Map<string, Verdict[]>} */
const judged = new Map();

/** @param {Subject} subject */
const keyOf = ({ line }) => [line.start, line.rule, line.moves.map(({ pit }) => pit)].join(" ");

/** @param {import("../../router.js").Visit} visit */
export async function open({ params: { id }, query, signal }) {
  const subject = await (id ? gameSubject(id, signal) : lineSubject(query, signal));
  if (typeof subject === "string") {
    navigate(subject, { replace: true });
    throw signal.reason;
  }
  setTitle("Review");
  const [at, retried] = ["at", "retry"].map((name) => Number.parseInt(query.get(name) ?? "", 10));
  const verdicts = judged.get(keyOf(subject));
  if (verdicts && ownMistakes(subject, verdicts).includes(retried)) return retry(subject, verdicts, retried, signal);
  const screen = new Review(subject, at >= 0 ? Math.min(at, subject.line.moves.length) : undefined, signal);
  if (verdicts) screen.present(verdicts);
  else {
    review(screen.line.link, signal).then(({ moves }) => {
      judged.set(keyOf(subject), moves);
      if (retried >= 0) reopen();
      else screen.present(moves);
    }, notifyError);
  }
  return screen.element;
}

/** Steps through a line. The board shows the position before a move, and what was played there. */
class Review {
  #subject;
  /** The summary comes before the first move. Its board shows the move that mattered most. */
  #onSummary;
  /** @type {Verdict[]} */
  #verdicts = [];
  #key = { at: -1, decided: false };
  #table = html("table.mistakes");
  #plot = html("div.plot", "Analysing…");
  #slider = html("input", { type: "range", "aria-label": "Position in the game", min: 0 });
  #graph;
  #steps;
  #buttons = {
    mistake: button({
      name: "mistake",
      label: "Mistake",
      icon: MISTAKE_ICON,
      key: "M",
      onPress: () => this.#nextMistake(),
    }),
    retry: button({ name: "retry", label: "Retry", icon: ICONS.rematch, key: "T", onPress: () => this.#retry() }),
    analyse: button({
      name: "analyse",
      label: "Analyse",
      icon: ICONS.analyse,
      key: "A",
      onPress: () => navigate(analysisAddress({ ...this.line.link, near: this.#subject.near })),
    }),
    play: button({
      name: "play",
      label: "Play on",
      icon: ICONS.play,
      key: "P",
      onPress: () => playOn(this.line, { side: this.#subject.near, ...this.#subject.rival }).catch(notifyError),
    }),
    close: button({
      name: "close",
      label: "Close",
      icon: ICONS.close,
      key: "R",
      onPress: () => navigate(this.#subject.source),
    }),
  };

  /**
   * @param {Subject} subject
   * @param {number | undefined} at Absent for the summary.
   * @param {AbortSignal} signal
   */
  constructor(subject, at, signal) {
    const { near, labels } = subject;
    this.#subject = subject;
    this.#onSummary = at === undefined;
    const line = new Line(subject.line, { near, labels }, { render: () => this.#render() }, signal);
    this.line = line;
    const legend = [near, other(near)].map((side) => html("small", `${labels[side].name}\nahead`));
    this.#graph = html("div.graph", ...legend, this.#plot, this.#slider);
    this.#slider.max = String(line.moves.length);
    this.#slider.oninput = () => this.#goTo(this.#slider.valueAsNumber);
    const back = () => (line.at > 0 ? this.#goTo(line.at - 1) : this.#summarise());
    this.#steps = new Steps({ back, forward: () => this.#forward() }, this.#table, this.#graph);
    const toolbar = html("div.toolbar", ...Object.values(this.#buttons));
    this.element = html("div.board-screen.study.review", line.board.element, line.status, this.#steps.element, toolbar);
    addKeys({ home: () => this.#summarise(), end: () => this.#goTo(line.moves.length) }, signal);
    line.goTo(at ?? 0);
  }

  /** @param {Verdict[]} verdicts */
  present(verdicts) {
    const { near, labels, winner } = this.#subject;
    this.#verdicts = verdicts;
    this.#key = keyMove(verdicts, winner);
    this.#plot.replaceChildren(drawGraph(verdicts, near));
    this.#table.replaceChildren(...tabulate(labels, verdicts, near));
    if (this.#onSummary) this.#summarise();
    else this.#render();
  }

  #summarise() {
    this.#onSummary = true;
    this.line.goTo(Math.max(this.#key.at, 0));
    setAddress(this.#subject.address(""));
  }

  /** Leaving the summary is a new page, so that Back returns to it. @param {number} at */
  #goTo(at) {
    const push = this.#onSummary;
    this.#onSummary = false;
    this.line.goTo(at);
    setAddress(this.#subject.address(`at=${at}`), { push });
  }

  #forward() {
    if (this.#onSummary) return this.#goTo(0);
    this.line.step();
    setAddress(this.#subject.address(`at=${this.line.at}`));
  }

  /** From the summary it goes to the move shown there, and from the last mistake back to the first. */
  #nextMistake() {
    const from = this.line.at + (this.#onSummary ? 0 : 1);
    const next = this.#verdicts.findIndex((verdict, index) => index >= from && isMistake(verdict));
    this.#goTo(next < 0 ? this.#verdicts.findIndex(isMistake) : next);
  }

  /** From the summary it starts with the first mistake, and from a move with that one or the next. */
  #retry() {
    const mistakes = ownMistakes(this.#subject, this.#verdicts);
    const from = this.#onSummary ? 0 : this.line.at;
    navigate(this.#subject.address(`retry=${mistakes.find((index) => index >= from) ?? mistakes[0]}`));
  }

  #render() {
    const { line } = this;
    const { title, labels, forfeit = "" } = this.#subject;
    const { shown, moves } = line;
    const summary = this.#onSummary;
    const verdicts = this.#verdicts;
    const [move, verdict] = [moves.at(shown), verdicts.at(shown)];
    const place = move ? `Move ${shown + 1} of ${moves.length}` : title;
    if (summary || !move) {
      const lesson =
        verdicts.length > 0 ? describeKeyMove(labels, verdicts, this.#key) : "Looking for the move that decided it…";
      line.say(title, `${forfeit} ${lesson}`.trim());
    } else {
      line.say(place, verdict ? describeVerdict(labels, verdict) : `${labels[move.side].name} played pit ${move.pit}.`);
    }

    /** @type {Mark[]} */
    const marks = [];
    if (move && !line.board.busy && !(summary && this.#key.at < 0)) {
      const { side, pit } = move;
      const better = verdict && isMistake(verdict) && verdict.bestPit;
      marks.push({ side, pit, kind: better ? "wrong" : "last", label: "Played" });
      if (better) marks.push({ side, pit: better, kind: "best", label: "Better" });
    }
    line.board.set({ turn: move?.side, marks });

    this.#table.hidden = !summary || verdicts.length === 0;
    this.#slider.value = String(shown);
    this.#slider.ariaValueText = place;
    this.#graph.style.setProperty("--at", String(shown / moves.length));
    this.#steps.allow(!summary, summary || line.at < moves.length);
    enable(this.#buttons.mistake, verdicts.some(isMistake));
    enable(this.#buttons.retry, ownMistakes(this.#subject, verdicts).length > 0);
    enable(this.#buttons.play, line.at < moves.length || Boolean(line.state?.turn));
  }
}
