/** Digits that stand between two separators are one count, unless there are too many of them for that. */
const ONE_COUNT = /^[1-9]\d\d?$/;

/**
 * Types counts into a board's fields with as few keys as can be. A digit fills a field and moves on, and "+" first adds
 * ten. Those who type "4 12 0" get what they mean as well: a separator joins the digits since the one before.
 */
export class Entry {
  /** Which field the next key fills. */
  cursor = 0;
  #fields;
  #tens = 0;
  /** Whether the last key moved on to this field, so that Backspace should go back. */
  #movedOn = false;
  /** The digits since the last separator, the field where they began, and all the counts before them. */
  #run = { digits: "", from: 0, before: [""] };

  /** @param {HTMLInputElement[]} fields In the order of typing. */
  constructor(fields) {
    this.#fields = fields;
  }

  get field() {
    return this.#fields[this.cursor];
  }

  /** Whether a count is under way, which a separator would end. */
  get pending() {
    return this.#run.digits !== "" || this.#tens > 0;
  }

  /** Whether the typing has come to the end of the last field. */
  get complete() {
    return this.cursor === this.#fields.length - 1 && !this.#movedOn;
  }

  /** @param {HTMLInputElement} field */
  choose(field) {
    this.#moveTo(this.#fields.indexOf(field));
    this.#run.digits = "";
    this.#movedOn = false;
  }

  /** @param {string} digit */
  digit(digit) {
    if (!this.#run.digits)
      this.#run = { digits: "", from: this.cursor, before: this.#fields.map(({ value }) => value) };
    const run = this.#run;
    // The last field has nowhere to move on to, so it collects its digits.
    const collects = run.from + run.digits.length >= this.#fields.length;
    this.field.value = collects ? this.field.value + digit : String(this.#tens + Number(digit));
    run.digits = this.#tens ? "" : run.digits + digit;
    this.#moveTo(this.cursor + 1);
  }

  addTen() {
    this.#run.digits = "";
    this.#movedOn = false;
    this.#tens += 10;
    this.field.value = String(this.#tens);
  }

  separate() {
    const { digits, from, before } = this.#run;
    this.#run.digits = "";
    if (this.#tens) this.#moveTo(this.cursor + 1);
    if (!ONE_COUNT.test(digits)) return;
    for (const [index, field] of this.#fields.entries()) field.value = index === from ? digits : before[index];
    this.#moveTo(from + 1);
  }

  erase() {
    const back = this.#movedOn || this.field.value === "";
    this.choose(this.#fields[Math.max(this.cursor - (back ? 1 : 0), 0)]);
    this.field.value = "";
  }

  /** @param {number} index */
  #moveTo(index) {
    this.#tens = 0;
    this.#movedOn = index < this.#fields.length;
    this.cursor = Math.min(index, this.#fields.length - 1);
  }
}
