import { nearSide, other, PITS, STORE, seedsAt } from "../state/position.js";
import { enable, html } from "../ui/dom.js";
import { capitalize, nameOf, whose } from "../ui/words.js";
import { Seeds } from "./seeds.js";

/** @import {Counts, Game, Place, Preview, Side} from "../api/games.js" */

/** @typedef {Place & {kind: "last" | "earlier" | "best" | "lands" | "event" | "winner", label?: string}} Mark */

/** One pit or store. It keeps its spot on the screen, and its side follows the viewer. */
class Hole {
  /** @type {Side} */
  side = "south";
  owner = "";
  /** What playing it would do, while it can be played. @type {Preview | undefined} */
  preview;
  bowl = html("span", { class: "bowl" });
  count = html("span", { class: "count" });
  caption = html("span", { class: "caption", "aria-hidden": "true" });
  tag = html("span", { class: "tag" });
  // A screen reader hears the count between these: "Your pit 3, 4 seeds. Ends in your store: extra turn".
  title = html("span", { class: "unseen" });
  unit = html("span", { class: "unseen" });
  outcome = html("span", { class: "unseen" });

  /**
   * @param {"near" | "far"} row
   * @param {number} pit
   */
  constructor(row, pit) {
    this.row = row;
    this.pit = pit;
    this.element =
      pit === STORE
        ? html("div", { class: `hole store ${row}` }, this.caption)
        : html("button", { class: "hole pit", type: "button" });
    this.element.dataset.pit = String(pit);
    this.element.append(this.bowl, this.title, this.count, this.unit, this.outcome, this.tag);
  }
}

/** The drawn board. It is told the counts and the legal moves, and knows no rules. */
export class Board {
  #element;
  #holes = /** @type {const} */ (["near", "far"]).flatMap((row) => [...PITS, STORE].map((pit) => new Hole(row, pit)));
  #callout = html("p", { class: "callout", "aria-hidden": "true" });
  /** @type {Mark[]} */
  #marks = [];
  /** The holes that the callout is about. @type {Place[]} */
  #calledOut = [];
  /** @type {Hole | undefined} */
  #pointedAt;

  /**
   * @param {HTMLElement} element
   * @param {(event: Event, place?: Place) => void} onPress Gets the pit, if the press was on one.
   */
  constructor(element, onPress) {
    this.#element = element;
    for (const row of ["near", "far"]) {
      const holes = this.#holes.filter((hole) => hole.row === row).map((hole) => hole.element);
      element.append(html("div", { class: `row ${row}` }, ...holes.slice(0, -1)), ...holes.slice(-1));
    }
    const layer = html("div", { class: "seeds" });
    element.append(layer, this.#callout);
    this.seeds = new Seeds(
      layer,
      this.#holes.map(({ bowl }) => bowl),
    );

    element.addEventListener("click", (event) => {
      const target = /** @type {Node} */ (event.target);
      const pressed = this.#holes.find((hole) => hole.pit !== STORE && hole.element.contains(target));
      onPress(event, pressed);
    });
    for (const hole of this.#holes) {
      const { element } = hole;
      element.addEventListener("pointerenter", () => this.#pointAt(hole));
      element.addEventListener("focus", () => element.matches(":focus-visible") && this.#pointAt(hole));
      for (const type of ["pointerleave", "blur"]) {
        element.addEventListener(type, () => this.#pointedAt === hole && this.#pointAt(undefined));
      }
    }
  }

  /** Puts the viewer's side at the bottom and names the owners. @param {Game} game */
  face(game) {
    const near = nearSide(game);
    for (const hole of this.#holes) {
      hole.side = hole.row === "near" ? near : other(near);
      hole.element.dataset.side = hole.side;
      hole.caption.textContent = nameOf(game, hole.side);
      hole.owner = whose(game, hole.side);
      hole.title.textContent = capitalize(`${this.#name(hole)}, `);
    }
  }

  /** @param {Counts} counts */
  draw(counts) {
    const wanted = new Map(this.#holes.map((hole) => [hole.bowl, seedsAt(counts, hole)]));
    this.seeds.arrange((bowl) => wanted.get(bowl) ?? 0);
    for (const hole of this.#holes) this.recount(hole);
  }

  /** @param {Place} place */
  bowl(place) {
    return this.#hole(place).bowl;
  }

  /** Brings a hole's number up to date with its seeds. @param {Place} place */
  recount(place) {
    const hole = this.#hole(place);
    const count = this.seeds.count(hole.bowl);
    hole.count.textContent = String(count);
    hole.element.classList.toggle("empty", count === 0);
    hole.unit.textContent = count === 1 ? " seed." : " seeds.";
  }

  /**
   * Says which pits can be played.
   * @param {Side[]} seats The sides whose pits the Tab key visits.
   * @param {Side} [turn]
   * @param {Preview[]} [previews]
   */
  offer(seats, turn, previews = []) {
    for (const hole of this.#holes.filter(({ pit }) => pit !== STORE)) {
      hole.preview = previews.find(({ pit }) => hole.side === turn && hole.pit === pit);
      hole.element.tabIndex = seats.includes(hole.side) ? 0 : -1;
      hole.outcome.textContent = hole.preview ? this.#describe(hole.preview) : "";
      enable(hole.element, Boolean(hole.preview));
    }
    this.#drawMarks();
  }

  /** @param {Mark[]} marks Where two share a hole, the later one shows. */
  mark(marks) {
    this.#marks = marks;
    this.#drawMarks();
  }

  /**
   * Shows a few words over the board, and rings the holes that they are about. No words take both away.
   * @param {string} [text]
   * @param {Place[]} [places]
   */
  callOut(text, places = []) {
    this.#calledOut = places;
    this.#drawMarks();
    if (text) this.#callout.textContent = text;
    this.#callout.classList.toggle("shown", Boolean(text));
  }

  /** @param {number} ms How long a seed's journey takes. */
  setPace(ms) {
    this.#element.style.setProperty("--pace", `${ms}ms`);
  }

  /** @param {Place} place */
  #hole({ side, pit }) {
    return /** @type {Hole} */ (this.#holes.find((hole) => hole.side === side && hole.pit === pit));
  }

  /** @param {Hole} hole */
  #name({ owner, pit }) {
    return `${owner} ${pit === STORE ? "store" : `pit ${pit}`}`;
  }

  /** @param {Preview} preview */
  #describe(preview) {
    const prize = prizeOf(preview);
    return ` Ends in ${this.#name(this.#hole(preview.lands))}${prize ? `: ${prize.toLowerCase()}` : ""}.`;
  }

  /** @param {Hole | undefined} hole */
  #pointAt(hole) {
    this.#pointedAt = hole;
    this.#drawMarks();
  }

  #drawMarks() {
    /** @type {Mark[]} */
    const marks = this.#calledOut.map(({ side, pit }) => ({ side, pit, kind: "event" }));
    marks.unshift(...this.#marks);
    const preview = this.#pointedAt?.preview;
    if (preview) marks.push({ ...preview.lands, kind: "lands", label: prizeOf(preview) || "Ends here" });
    for (const hole of this.#holes) {
      const mark = marks.findLast((mark) => this.#hole(mark) === hole);
      hole.element.dataset.mark = mark?.kind ?? "";
      hole.tag.textContent = mark?.label ?? "";
    }
  }
}

/** @param {Preview} preview */
function prizeOf({ captured, extraTurn }) {
  if (captured) return `Capture ${captured}`;
  return extraTurn ? "Extra turn" : "";
}
