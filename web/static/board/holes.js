import { other, pitsOf, SIDES, samePlace, seedsAt } from "../state/position.js";
import { enable, html } from "../ui/dom.js";
import { capitalize } from "../ui/words.js";
import { Hole } from "./hole.js";
import { Seeds } from "./seeds.js";

/** @import {Counts, Place, Preview, Side} from "../api/games.js" */
/** @import {BoardConfig, Mark} from "./board.js" */

/** The keys of pits 1 to 12, which are the top row of a keyboard. */
export const PIT_KEYS = [..."1234567890-="];

/** The wooden board itself: its holes, their seeds, and what is written on them. */
export class Holes {
  element = html("section.board", { "aria-label": "Board" });
  #layer = html("div.seeds");
  #callout = html("p.callout", { "aria-hidden": "true" });
  seeds = new Seeds(this.#layer);
  /** @type {Hole[]} */
  #holes = [];
  #pits = 0;
  /** @type {BoardConfig["field"]} */
  #field;
  /** @type {Side | undefined} */
  #near;
  /** @type {Mark[]} */
  #marks = [];
  /** The holes that the callout is about. @type {Place[]} */
  #calledOut = [];
  /** @type {Hole | undefined} */
  #pointedAt;

  /** Shows everything but the counts. @param {BoardConfig} config */
  configure({ counts, field, near, labels, playable, seats, notes, marks }) {
    if (pitsOf(counts) !== this.#pits || field !== this.#field) this.#carve(pitsOf(counts), field);
    if (near !== this.#near) this.#face(near);
    for (const hole of this.#holes) {
      hole.name = `${labels[hole.side].whose} ${hole.isStore ? "store" : `pit ${hole.pit}`}`;
      hole.caption.textContent = labels[hole.side].name;
      hole.title.textContent = capitalize(`${hole.name}, `);
    }
    for (const hole of this.#holes) {
      const note = notes.find((each) => samePlace(each, hole));
      const spoken = note?.spoken ? [html("span.unseen", ` ${note.spoken}`)] : [];
      const written = html("span", { "aria-hidden": note?.spoken && "true" }, note?.text);
      hole.note.replaceChildren(...(note ? [written, ...spoken] : []));
      hole.note.dataset.tone = note?.tone ?? "";
      if (hole.isStore || field) continue;
      hole.preview = playable.find((each) => samePlace(each, hole));
      hole.element.tabIndex = seats.includes(hole.side) ? 0 : -1;
      hole.outcome.textContent = this.#describe(hole.preview);
      enable(hole.element, Boolean(hole.preview));
    }
    this.#marks = marks;
    this.#drawMarks();
  }

  /** @param {Counts} counts */
  draw(counts) {
    const wanted = new Map(this.#holes.map((hole) => [hole.bowl, seedsAt(counts, hole)]));
    this.seeds.arrange((bowl) => wanted.get(bowl) ?? 0);
    for (const hole of this.#holes) this.recount(hole);
  }

  /** The hole that an element is part of. @param {EventTarget | null} target */
  placeOf(target) {
    const hole = this.#holes.find(({ element }) => element.contains(/** @type {Node} */ (target)));
    return hole && { side: hole.side, pit: hole.pit };
  }

  /** @type {(side: Side) => Place} */
  store = (side) => ({ side, pit: this.#pits + 1 });

  /** @param {Place} place */
  bowl(place) {
    return this.#hole(place).bowl;
  }

  /** Brings a hole's number up to date with its seeds. @param {Place} place */
  recount(place) {
    this.#hole(place).showCount(this.seeds.count(this.bowl(place)));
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
    this.element.style.setProperty("--pace", `${ms}ms`);
  }

  /** @type {(pits: number, field: BoardConfig["field"]) => void} */
  #carve(pits, field) {
    this.#pits = pits;
    this.#field = field;
    this.#near = undefined;
    this.#holes = SIDES.flatMap((side) =>
      Array.from({ length: pits + 1 }, (_, index) => {
        const place = { side, pit: index + 1 };
        return new Hole(place, { isStore: index === pits, key: PIT_KEYS[index], field: field?.(place) });
      }),
    );
    this.seeds.useBowls(this.#holes.map(({ bowl }) => bowl));
    for (const hole of this.#holes) {
      const { element } = hole;
      element.addEventListener("pointerenter", () => this.#pointAt(hole));
      element.addEventListener("focus", () => element.matches(":focus-visible") && this.#pointAt(hole));
      for (const type of ["pointerleave", "blur"]) {
        element.addEventListener(type, () => this.#pointedAt === hole && this.#pointAt(undefined));
      }
    }
  }

  /** Lays the holes out in sowing order, from the near side's first pit. @param {Side} near */
  #face(near) {
    this.#near = near;
    const sides = Object.entries({ near, far: other(near) }).flatMap(([row, side]) => {
      const pits = this.#holes.filter((hole) => hole.side === side).map((hole) => hole.element);
      const store = /** @type {HTMLElement} */ (pits.pop());
      store.className = `hole store ${row}`;
      return [html(`div.row.${row}`, ...pits), store];
    });
    this.element.replaceChildren(...sides, this.#layer, this.#callout);
    this.seeds.measure();
  }

  /** @param {Place} place */
  #hole(place) {
    return /** @type {Hole} */ (this.#holes.find((hole) => samePlace(hole, place)));
  }

  /** @param {Partial<Preview>} [preview] */
  #describe(preview) {
    if (!preview?.lands) return "";
    const prize = prizeOf(preview);
    return ` Ends in ${this.#hole(preview.lands).name}${prize ? `: ${prize.toLowerCase()}` : ""}.`;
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
    if (preview?.lands) marks.push({ ...preview.lands, kind: "lands", label: prizeOf(preview) || "Ends here" });
    for (const hole of this.#holes) {
      const mark = marks.findLast((mark) => samePlace(mark, hole));
      hole.element.dataset.mark = mark?.kind ?? "";
      hole.tag.textContent = mark?.label ?? "";
    }
  }
}

/** @param {Partial<Preview>} preview */
function prizeOf({ captured, extraTurn }) {
  if (captured) return `Capture ${captured}`;
  return extraTurn ? "Extra turn" : "";
}
