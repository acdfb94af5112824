import { asApiError } from "../../api/http.js";
import { replay } from "../../api/positions.js";
import { Board } from "../../board/board.js";
import { oneToTwelve } from "../../dialogs/setup-fields.js";
import { navigate, setAddress } from "../../router.js";
import { analysisAddress, setUpAddress } from "../../state/addresses.js";
import { moverOf, other, parseCounts, SIDES } from "../../state/position.js";
import { setRuleInForce } from "../../state/rule.js";
import { button, html, setText } from "../../ui/dom.js";
import { choices, fillForm, readForm } from "../../ui/forms.js";
import { ICONS } from "../../ui/icons.js";
import { addKeys } from "../../ui/keys.js";
import { capitalize, RULE_NAMES, seeds } from "../../ui/words.js";
import { COMPASS } from "../study/words.js";
import { Entry } from "./entry.js";
import { labelsFor, View } from "./view.js";

/** @import {Place, Rule, Side} from "../../api/games.js" */
/** @import {Mark} from "../../board/board.js" */

/** @typedef {{message: string, side?: Side, pit?: number}} Fault It lies in one hole, in a row, or in neither. */

const USUAL_START = "4,4,4,4,4,4,0/4,4,4,4,4,4,0/s";
const MOST_PITS = 12;
/** A hole that is given more than any board holds is drawn empty, and the server says what is wrong. */
const MOST_DRAWN = 288;
const DIGITS = [..."1234567890"];
const HOW = "One digit fills a hole. For 12, press +10 and 2, or type 12 and a space.";
/** Text is checked when the typing pauses for this long. */
const PAUSE_MS = 300;

/** Sets up a position. Its text is what gets analysed: the holes write it, and it fills the holes. */
export class SetUp {
  #board;
  #view;
  #signal;
  #pits = 6;
  /** A field for every hole that the largest board has. */
  #holes = SIDES.flatMap((side) =>
    Array.from({ length: MOST_PITS + 1 }, (_, index) => ({ side, pit: index + 1, input: drawField() })),
  );
  #entry = new Entry([]);
  /** @type {Fault | undefined} */
  #fault;
  #checking = new AbortController();
  #title = html("h2");
  #remark = html("p", { "aria-live": "polite" });
  #text = html("input", {
    type: "text",
    name: "position",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
  #textFault = html("p.error", { role: "alert" });
  #size = oneToTwelve("pits", "Pits on each side", this.#pits);
  #form = html(
    "div.fields.card",
    choices("turn", "To move", [
      ["s", "South"],
      ["n", "North"],
    ]),
    html("label.field", "Or paste the position’s text", this.#text),
    this.#textFault,
    choices("rule", "Rule", Object.entries(RULE_NAMES)),
    this.#size[0],
  );

  /**
   * @param {{position: string, rule: Rule, near: Side}} start The position may be any text.
   * @param {AbortSignal} signal
   */
  constructor({ position, rule, near }, signal) {
    this.#signal = signal;
    const field = (/** @type {Place} */ place) => this.#nameField(place);
    const onPress = (/** @type {Place} */ place) => this.#addSeed(place);
    this.#board = new Board({ counts: parseCounts(USUAL_START), field, onPress }, signal);
    this.#view = new View(this.#board, near, () => this.#restartTyping());
    const toolbar = html(
      "div.toolbar",
      button({
        name: "analyse",
        label: "Analyse",
        icon: ICONS.analyse,
        look: "primary",
        onPress: () => this.#analyse(),
      }),
      button({ name: "clear", label: "Clear", icon: ICONS.close, onPress: () => this.#clear() }),
      ...this.#view.buttons,
    );
    const panel = html(
      "div.panel",
      html("div.status", this.#title, this.#remark),
      this.#drawKeypad(),
      toolbar,
      this.#form,
    );
    this.element = html("div.set-up", this.#board.element, panel);
    this.#listen();

    fillForm(this.#form, { rule });
    this.#spread(USUAL_START);
    this.#text.value = position || USUAL_START;
    this.#spread(position);
    this.#render();
    if (position) this.#check();
    requestAnimationFrame(() => this.#entry.field.focus({ preventScroll: true }));
  }

  #drawKeypad() {
    /** @type {[label: string, name: string, action: () => void][]} */
    const keys = DIGITS.map((digit) => [digit, digit, () => this.#entry.digit(digit)]);
    keys.push(["+10", "+", () => this.#entry.addTen()], ["⌫", "backspace", () => this.#entry.erase()]);
    // The same keys work on a keyboard, wherever the focus is, so Tab need not visit these.
    addKeys(Object.fromEntries(keys.map(([, name, action]) => [name, () => this.#type(action)])), this.#signal);
    const buttons = keys.map(([label, name, action]) => {
      const attributes = { type: "button", value: name, tabindex: -1, "aria-label": name === "backspace" && "Erase" };
      return Object.assign(html("button", attributes, label), { onclick: () => this.#type(action) });
    });
    return html("div.keypad", { role: "group", "aria-label": "Seeds in the chosen hole" }, ...buttons);
  }

  #listen() {
    for (const { input } of this.#holes) {
      input.onfocus = () => {
        if (input !== this.#entry.field) this.#entry.choose(input);
        input.select();
        this.#render();
      };
      input.onbeforeinput = (event) => this.#insert(event);
      input.oninput = () => this.#writeText();
      input.onkeydown = (event) => this.#pressKey(event);
    }
    this.#text.oninput = () => this.#textChanged();
    this.#text.onkeydown = ({ key }) => void (key === "Enter" && this.#analyse());
    this.#form.onchange = ({ target }) => {
      const { name } = /** @type {HTMLInputElement} */ (target);
      if (name === "pits") this.#resize(Number(this.#size[1].value));
      if (name === "pits" || name === "turn") this.#writeText();
      else this.#keepInAddress();
      this.#render();
    };
  }

  /** What is typed or pasted into a hole. A lone letter goes in as it is, to be marked as wrong. @param {InputEvent} event */
  #insert(event) {
    const text = event.data?.trim();
    if (text === undefined || /^\p{L}$/u.test(text)) return;
    event.preventDefault();
    if (text.length > 1 && !/^\d{2,3}$/.test(text)) {
      this.#text.value = text;
      this.#textChanged();
      return;
    }
    this.#type(() => {
      for (const key of text.length === 1 ? text : `${text} `) {
        if (DIGITS.includes(key)) this.#entry.digit(key);
        else if (key === "+") this.#entry.addTen();
        else this.#entry.separate();
      }
    });
  }

  /** Tab and Enter end a count that is under way, as a space does. @param {KeyboardEvent} event */
  #pressKey(event) {
    const { key, shiftKey } = event;
    const entry = this.#entry;
    const ends = entry.pending && !shiftKey && (key === "Tab" || key === "Enter");
    if (key === "Backspace" || ends) this.#type(() => (ends ? entry.separate() : entry.erase()));
    const spent = key === "Backspace" || (ends && !entry.complete);
    if (spent || key === "Enter") event.preventDefault();
    if (!spent && key === "Enter") this.#analyse();
  }

  /** @param {() => void} action */
  #type(action) {
    action();
    this.#writeText();
    this.#entry.field.focus({ preventScroll: true });
  }

  /** @param {Place} place */
  #addSeed({ side, pit }) {
    const input = this.#row(side)[pit - 1];
    this.#type(() => {
      this.#entry.choose(input);
      input.value = String(countIn(input) + 1);
    });
  }

  #clear() {
    for (const { input } of this.#holes) input.value = "";
    this.#restartTyping();
    this.#writeText();
  }

  /** A side's fields: its pits, and then its store. @param {Side} side */
  #row(side) {
    return this.#holes.filter((hole) => hole.side === side && hole.pit <= this.#pits + 1).map(({ input }) => input);
  }

  /** @param {Place} place */
  #nameField({ side, pit }) {
    const input = this.#row(side)[pit - 1];
    input.ariaLabel = `${COMPASS[side].whose} ${pit > this.#pits ? "store" : `pit ${pit}`}`;
    return input;
  }

  /** Both rows are typed as they are read: from left to right on a flat board, and downwards on an upright one. */
  #orderFields() {
    const { near } = this.#view;
    this.#entry = new Entry([...this.#row(near), ...this.#row(other(near)).reverse()]);
  }

  #restartTyping() {
    this.#orderFields();
    this.#entry.field.focus({ preventScroll: true });
    this.#keepInAddress();
    this.#render();
  }

  /** Keeps the stores and the first pits. @param {number} pits */
  #resize(pits) {
    const rows = SIDES.map((side) => this.#row(side).map(({ value }) => value));
    this.#fill(
      rows.map((row) => [
        ...Array.from({ length: pits }, (_, index) => row.slice(0, -1)[index] ?? ""),
        ...row.slice(-1),
      ]),
    );
  }

  /** Puts a text's words in the holes, right or wrong, if it looks like two rows. @param {string} text */
  #spread(text) {
    const parts = text.split("/");
    const rows = parts.slice(0, 2).map((row) => row.trim().split(/\s*,\s*|\s+/));
    const longest = Math.max(...rows.map(({ length }) => length));
    if (rows.length < 2 || longest < 2 || longest > MOST_PITS + 1) return;
    fillForm(this.#form, { turn: /^\s*n/i.test(parts[2] ?? "") ? "n" : "s" });
    this.#fill(rows);
  }

  /** @param {string[][]} rows */
  #fill(rows) {
    this.#pits = Math.max(...rows.map(({ length }) => length)) - 1;
    this.#size[1].value = String(this.#pits);
    for (const { side, pit, input } of this.#holes) input.value = rows[SIDES.indexOf(side)][pit - 1] ?? "";
    this.#orderFields();
    const focused = this.#holes.find(({ pit, input }) => input === document.activeElement && pit <= this.#pits + 1);
    if (focused) this.#entry.choose(focused.input);
  }

  #writeText() {
    const rows = SIDES.map((side) => this.#row(side).map(({ value }) => value.trim() || "0"));
    this.#text.value = `${rows.join("/")}/${readForm(this.#form).turn}`;
    this.#changed();
  }

  #textChanged() {
    this.#changed();
    const { signal } = this.#checking;
    setTimeout(() => signal.aborted || this.#check(), PAUSE_MS);
  }

  #changed() {
    this.#checking.abort();
    this.#checking = new AbortController();
    this.#fault = undefined;
    this.#render();
    this.#keepInAddress();
  }

  get #question() {
    return { position: this.#text.value, rule: /** @type {Rule} */ (readForm(this.#form).rule), near: this.#view.near };
  }

  #keepInAddress() {
    setAddress(setUpAddress(this.#question));
  }

  /** Has the server read the text, and shows what it made of it. Returns the position, if there is play in it. */
  async #check() {
    const signal = AbortSignal.any([this.#signal, this.#checking.signal]);
    const { position, rule } = this.#question;
    const answer = await replay({ position: position.trim() || "?", rule }, signal).catch(asApiError);
    const playable = answer instanceof Error || answer.result ? undefined : answer.position;
    this.#spread(playable ?? position);
    if (answer instanceof Error) {
      const [fault] = /** @type {{errors?: Fault[]}} */ (answer.problem).errors ?? [answer];
      this.#fault = {
        ...fault,
        message: capitalize(fault.message.replace("position is not valid: ", "").replace(/\.?$/, ".")),
      };
    } else if (answer.result) {
      const side = SIDES.find((each) => !this.#row(each).slice(0, -1).some(countIn));
      this.#fault = { side, message: "A row has no seeds in its pits, so this game is already over." };
    }
    this.#render();
    return playable;
  }

  #analyse() {
    this.#check().then((position) => position && navigate(analysisAddress({ ...this.#question, position })));
  }

  #render() {
    const fault = this.#fault;
    const rows = SIDES.map((side) => this.#row(side).map(countIn));
    const turn = moverOf(String(readForm(this.#form).turn));
    /** @type {Mark[]} */
    const marks = [];
    for (const { side, pit, input } of this.#holes) {
      const wrong = fault?.side === side && (fault.pit ?? pit) === pit;
      input.ariaInvalid = String(wrong);
      if (wrong || input === this.#entry.field) marks.push({ side, pit, kind: wrong ? "wrong" : "lands" });
    }
    this.#board.set({ counts: parseCounts(rows.join("/")), labels: labelsFor(this.#question.rule), turn, marks });
    setRuleInForce(this.#question.rule);
    setText(this.#title, `Set up: ${seeds(rows.flat().reduce((sum, count) => sum + count))}`);

    // A fault is told where the player is looking.
    const inText = document.activeElement === this.#text;
    const message = fault?.message ?? "";
    setText(this.#remark, (!inText && message) || HOW);
    this.#remark.classList.toggle("wrong", !inText && Boolean(fault));
    setText(this.#textFault, inText ? message : "");
    this.#text.ariaInvalid = String(Boolean(fault));
  }
}

/** A phone's own keyboard would cover the board, so the keypad stands in for it. */
const drawField = () => html("input", { inputmode: "none", autocomplete: "off", placeholder: "0" });

/** @param {HTMLInputElement} input */
const countIn = ({ value }) => (/^\d+$/.test(value) && Number(value) <= MOST_DRAWN ? Number(value) : 0);
