import { asApiError } from "../api/http.js";
import { screenSignal } from "../router.js";
import { button, html, icon, oneAtATime } from "./dom.js";
import { ICONS } from "./icons.js";
import { useStyles } from "./loading.js";

/** @import {Child} from "./dom.js" */

useStyles(import.meta.resolve("./dialog.css"));

/**
 * @typedef {object} DialogOptions
 * @property {string} name Its class, for its styles.
 * @property {string} title
 * @property {HTMLElement[]} [actions] Buttons that stay in sight at the bottom.
 * @property {() => unknown} [onSubmit] Makes it a form. The dialog closes when this succeeds, and shows why if it fails.
 */

/** A modal dialog. It opens when it is made, and is gone once it closes or its screen is left. */
export class Dialog {
  #closed = new AbortController();
  #error = html("p.error", { role: "alert" });
  /** Aborts when the dialog closes. */
  signal = this.#closed.signal;

  /**
   * @param {DialogOptions} options
   * @param {...Child} contents
   */
  constructor({ name, title, actions = [], onSubmit }, ...contents) {
    const close = html("button", { type: "button", "data-close": true, "aria-label": "Close" }, icon(ICONS.close));
    const card = html(
      onSubmit ? "form.card" : "div.card",
      html("header", html("h2", title), close),
      ...contents,
      actions.length > 0 ? html("div.actions", this.#error, ...actions) : this.#error,
    );
    this.element = html("dialog", { class: name, "aria-label": title }, card);
    if (onSubmit) {
      this.onSubmit(card, async () => {
        await onSubmit();
        this.close();
      });
    }
    this.#closeOnPress();
    this.element.addEventListener("close", () => this.close());
    screenSignal().addEventListener("abort", () => this.close(), { signal: this.signal });
    document.body.append(this.element);
    this.element.showModal();
  }

  close() {
    this.element.close();
    this.element.remove();
    this.#closed.abort();
  }

  /**
   * Runs a request. A failure is shown in the dialog, since the page's notices are behind it.
   * @param {() => unknown} task
   */
  async attempt(task) {
    this.#error.textContent = "";
    try {
      await task();
    } catch (error) {
      this.#error.textContent = asApiError(error).message;
    }
  }

  /**
   * Handles a form in the dialog, one submission at a time.
   * @param {HTMLElement} form
   * @param {() => unknown} task
   */
  onSubmit(form, task) {
    const submit = oneAtATime(() => this.attempt(task));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      submit();
    });
  }

  /** Closes on anything marked data-close, and on a press outside. */
  #closeOnPress() {
    const { element } = this;
    // By where the press began: selecting text can end outside, and a double tap's second half lands there.
    let pressedOutside = false;
    element.addEventListener("mousedown", ({ target, detail }) => {
      pressedOutside = target === element && detail < 2;
    });
    element.addEventListener("click", ({ target }) => {
      const closes = target === element ? pressedOutside : /** @type {Element} */ (target).closest("[data-close]");
      if (closes) this.close();
    });
  }
}

/** A button that closes its dialog. @param {string} label */
export const dismissButton = (label) => html("button", { type: "button", "data-close": true }, label);

/** @type {(question: {title: string, text: string, action: string}, onYes: () => unknown) => Dialog} */
export function confirmFirst({ title, text, action }, onYes) {
  const cancel = Object.assign(dismissButton("Cancel"), { autofocus: true });
  const actions = [cancel, button({ name: "yes", label: action, look: "danger" })];
  return new Dialog({ name: "confirm", title, actions, onSubmit: onYes }, html("p.muted", text));
}
