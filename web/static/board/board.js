import { other, parseCounts, pitsOf } from "../state/position.js";
import { html, icon, setText } from "../ui/dom.js";
import { ICONS } from "../ui/icons.js";
import { addKeys } from "../ui/keys.js";
import { useStyles } from "../ui/loading.js";
import { announce } from "../ui/messages.js";
import { capitalize } from "../ui/words.js";
import { Animator } from "./animator.js";
import { Holes, PIT_KEYS } from "./holes.js";
import { Taps } from "./taps.js";

/** @import {Counts, Move, Place, Preview, Side} from "../api/games.js" */

useStyles(import.meta.resolve("./stage.css"));
useStyles(import.meta.resolve("./board.css"));
useStyles(import.meta.resolve("./layouts.css"));
useStyles(import.meta.resolve("./seeds.css"));

/**
 * @typedef {Record<Side, {name: string, whose: string, note?: string, extra?: Node}>} Labels
 *   As in "Computer", "Computer’s" and "Hard". The extra, such as a clock, follows the name.
 * @typedef {Place & {kind: "last" | "earlier" | "best" | "lands" | "event" | "winner" | "wrong" | "sending", label?: string}} Mark
 *   A ring round a hole. Where two share a hole, the later one shows.
 * @typedef {Place & {text: string, spoken?: string, tone?: "good" | "bad"}} Note
 *   A few characters on a pit, such as its score, and the sentence that a screen reader says for them.
 *
 * @typedef {object} BoardConfig
 * @property {Counts} counts The seeds, which also say how many pits there are.
 * @property {"auto" | "flat" | "upright"} orientation "auto" is flat unless the pits would be too narrow to tap.
 * @property {Side} near The side at the bottom, or in the left column when upright.
 * @property {Labels} labels
 * @property {Side | undefined} turn Whose name is lit, and whose pits the number keys press.
 * @property {(Place & Partial<Preview>)[]} playable The pits that look as if they can be tapped.
 * @property {Side[]} seats The sides whose pits the Tab key visits.
 * @property {Mark[]} marks
 * @property {Note[]} notes
 * @property {((place: Place) => HTMLElement) | undefined} field For setting up: makes the input that stands in place
 *   of a hole's count. Every tap then counts, however quick.
 * @property {(place: Place) => void} onPress Any pit or store was tapped, or a pit's key pressed, playable or not.
 * @property {() => void} onIdle The sowing has ended.
 */

/** @type {Omit<BoardConfig, "counts">} */
const DEFAULTS = {
  orientation: "auto",
  near: "south",
  labels: { south: { name: "South", whose: "South’s" }, north: { name: "North", whose: "North’s" } },
  turn: undefined,
  playable: [],
  seats: [],
  marks: [],
  notes: [],
  field: undefined,
  onPress() {},
  onIdle() {},
};

const FINGER_PX = 46;

/** The pits of the side to move, as `playable` takes them. @param {{turn?: Side, previews?: Preview[]}} position */
export const playablePits = ({ turn, previews = [] }) =>
  turn ? previews.map((each) => ({ ...each, side: turn })) : [];

/** A board of any size with its players' names. It is told everything, and knows no rules. */
export class Board {
  #config;
  #holes = new Holes();
  #owners = { near: drawOwner("near"), far: drawOwner("far") };
  #taps = new Taps(this.#holes.element);
  #observer = new ResizeObserver(() => this.#layOut());
  #destroyed = new AbortController();
  /** For scenes of more than one move: see `play` for the usual case. */
  animator = new Animator(this.#holes, () => this.#rest());
  /** It fills the space that it is given, such as the first row of a `.board-screen`. */
  element = html(
    "div.stage",
    html("div.table", this.#owners.far.element, this.#holes.element, this.#owners.near.element),
  );

  /**
   * @param {Partial<BoardConfig> & {counts: Counts}} config
   * @param {AbortSignal} signal Destroys the board.
   */
  constructor(config, signal) {
    this.#config = { ...DEFAULTS, ...config };
    this.set(config);
    this.#observer.observe(this.element);
    this.#holes.element.addEventListener("click", (event) => this.#press(event, this.#holes.placeOf(event.target)));
    const pitKeys = PIT_KEYS.map((key, index) => [
      key,
      (/** @type {UIEvent} */ event) => this.#pressKey(event, index + 1),
    ]);
    const keys = {
      ...Object.fromEntries(pitKeys),
      escape: () => this.animator.skip(),
      b: () => announce(this.describe()),
    };
    addKeys(keys, this.#destroyed.signal);
    if (signal.aborted) this.destroy();
    signal.addEventListener("abort", () => this.destroy());
  }

  /** Whether seeds are being sown. */
  get busy() {
    return this.animator.busy;
  }

  /**
   * Changes what is given, at once, and keeps the rest. While the board may be busy, give counts to `show` instead.
   * @param {Partial<BoardConfig>} changes
   */
  set(changes) {
    const config = Object.assign(this.#config, changes);
    this.#holes.configure(config);
    this.#layOut();
    if (changes.counts || "field" in changes) this.#holes.draw(config.counts);
    this.#owners.near.show(config, config.near);
    this.#owners.far.show(config, other(config.near));
    this.#holes.element.ariaBusy = String(this.busy);
  }

  /** Cuts any sowing short and shows these counts. @param {Counts} counts */
  show(counts) {
    this.animator.skipAll();
    if (this.busy) this.animator.enqueue(() => this.set({ counts }));
    else this.set({ counts });
  }

  /**
   * Sows a move's steps, after any moves that are still waiting. Resolves when it has been sown or skipped.
   * @param {Move} move
   * @param {{pause?: boolean, onStart?: () => void}} [options] A pause leaves time to take in the move before.
   * @returns {Promise<void>}
   */
  play(move, { pause, onStart } = {}) {
    return new Promise((resolve) => {
      this.animator.enqueue(async () => {
        this.set({});
        if (pause) await this.animator.pause();
        onStart?.();
        await this.animator.sow(move).finally(resolve);
        this.#config.counts = parseCounts(move.position);
      });
    });
  }

  /** The whole board in words. */
  describe() {
    const { near, labels, counts } = this.#config;
    const row = (/** @type {Side} */ side) =>
      capitalize(`${labels[side].whose} pits: ${counts[side].pits.join(", ")}; store: ${counts[side].store}.`);
    return `${row(near)} ${row(other(near))}`;
  }

  /** Where a side's pits are, as in "bottom row". @param {Side} side */
  describeRow(side) {
    const [near, far] =
      this.element.dataset.layout === "upright" ? ["left column", "right column"] : ["bottom row", "top row"];
    return side === this.#config.near ? near : far;
  }

  /** Stops its sowing, keys and callbacks. The element is its screen's to remove. */
  destroy() {
    this.#destroyed.abort();
    this.#observer.disconnect();
    this.#holes.seeds.destroy();
    this.animator.stop();
  }

  #rest() {
    if (this.#destroyed.signal.aborted) return;
    this.set({});
    this.#config.onIdle();
  }

  /** @type {(event: UIEvent, pit: number) => void} */
  #pressKey(event, pit) {
    const { turn, near, counts } = this.#config;
    if (pit <= pitsOf(counts)) this.#press(event, { side: turn ?? near, pit });
  }

  /** @type {(event: UIEvent, place?: Place) => void} */
  #press(event, place) {
    if (this.#destroyed.signal.aborted || event.target instanceof HTMLInputElement) return;
    const meaning = this.#config.field ? "press" : this.#taps.interpret(event, place, this.busy);
    if (meaning === "skip") this.animator.skip();
    if (meaning === "press" && place) this.#config.onPress(place);
  }

  /** Chooses among the three layouts of layouts.css. */
  #layOut() {
    const { orientation, counts } = this.#config;
    const { clientWidth: width, clientHeight: height } = this.element;
    const pits = pitsOf(counts);
    const crowded = pits > 6 && width / pits < FINGER_PX + 6 && innerHeight > innerWidth;
    const roomForStores = width / (pits + 3) >= FINGER_PX && width / height >= (pits + 3) / 7.2;
    let layout = roomForStores || (pits > 6 && width > 2 * height) ? "wide" : "compact";
    if (orientation === "upright" || (orientation === "auto" && crowded)) layout = "upright";
    this.element.dataset.layout = layout;
    this.element.style.setProperty("--pits", String(pits));
    // CSS cannot multiply a fraction of a grid.
    this.element.style.setProperty("--rows", `${pits}fr`);
  }
}

/** The strip that names a row's player. @param {"near" | "far"} row */
function drawOwner(row) {
  const [name, note, extra] = [html("b"), html("small"), html("span.extra")];
  const direction = html(
    "span.direction",
    icon(ICONS.arrow),
    html("span", row === "near" ? "sows right" : "sows left"),
  );
  const element = html(`p.owner.${row}`, html("span.player", name, note, extra), direction);
  return {
    element,
    /** @type {(config: BoardConfig, side: Side) => void} */
    show({ labels, turn }, side) {
      const label = labels[side];
      element.classList.toggle("active", side === turn);
      setText(name, label.name);
      setText(note, label.note ?? "");
      if (extra.firstChild !== (label.extra ?? null)) extra.replaceChildren(...(label.extra ? [label.extra] : []));
    },
  };
}
