import { html } from "../ui/dom.js";

/** @import {Place, Preview, Side} from "../api/games.js" */

/** One pit or store on the screen. */
export class Hole {
  /** As in "your pit 3". */
  name = "";
  /** What playing it would do, while it can be played. @type {Partial<Preview> | undefined} */
  preview;
  bowl = html("span.bowl");
  count = html("span.count");
  caption = html("span.caption", { "aria-hidden": "true" });
  tag = html("span.tag");
  note = html("span.note");
  // A screen reader hears the count between these: "Your pit 3, 4 seeds. Ends in your store: extra turn".
  title = html("span.unseen");
  unit = html("span.unseen");
  outcome = html("span.unseen");

  /**
   * @param {Place} place
   * @param {{isStore: boolean, key?: string, field?: HTMLElement}} options A field is shown in place of the count.
   */
  constructor({ side, pit }, { isStore, key, field }) {
    /** @type {Side} */
    this.side = side;
    this.pit = pit;
    this.isStore = isStore;
    this.element = html(
      isStore || field ? "div" : "button",
      { class: `hole ${isStore ? "store" : "pit"}`, "data-side": side, "data-pit": pit, "data-key": key },
      !isStore && !field && { type: "button" },
      this.bowl,
      this.title,
      html("span.plate", isStore && this.caption, field ?? this.count),
      ...(field ? [] : [this.unit, this.outcome]),
      this.note,
      this.tag,
    );
  }

  /** @param {number} count */
  showCount(count) {
    this.count.textContent = String(count);
    this.element.classList.toggle("empty", count === 0);
    this.unit.textContent = count === 1 ? " seed." : " seeds.";
  }
}
