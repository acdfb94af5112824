// Builds elements. A string is always text and never markup, which the page's Trusted Types policy enforces.

/** @typedef {Node | string | false | undefined} Child The last two are left out. */
/** @typedef {Record<string, string | number | boolean | undefined>} Attributes `false` and `undefined` are left out. */

/**
 * @template {string} S
 * @typedef {S extends `${infer Tag}.${string}` ? ElementOf<Tag> : ElementOf<S>} Built
 */
/**
 * @template Tag
 * @typedef {Tag extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[Tag] : HTMLElement} ElementOf
 */

/** One of the few elements of index.html. @param {string} selector */
export const pagePart = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** @type {(namespace: string, selector: string, contents: (Attributes | Child)[]) => Element} */
function build(namespace, selector, contents) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElementNS(`http://www.w3.org/${namespace}`, tag);
  element.classList.add(...classes);
  for (const content of contents) {
    if (typeof content === "string" || content instanceof Node) element.append(content);
    else setAttributes(element, content || {});
  }
  return element;
}

/** @type {(element: Element, attributes: Attributes) => void} */
function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined) element.setAttribute(name, value === true ? "" : String(value));
  }
}

/**
 * As in `html("a.button.primary", { href }, "Play")`.
 * @template {string} S
 * @param {S} selector A tag and its classes.
 * @param {...(Attributes | Child)} contents
 */
export const html = (selector, ...contents) => /** @type {Built<S>} */ (build("1999/xhtml", selector, contents));

/** @type {(selector: string, ...contents: (Attributes | Child)[]) => SVGElement} */
export const svg = (selector, ...contents) => /** @type {SVGElement} */ (build("2000/svg", selector, contents));

/** @param {string} outline */
export const icon = (outline) =>
  svg("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: outline }));

/**
 * @typedef {object} ButtonOptions
 * @property {string} label
 * @property {string} [name] What styles and tests find it by.
 * @property {string} [icon] An outline, as in icons.js.
 * @property {string} [key] The key that presses it while it is not hidden: "U", "ArrowLeft".
 * @property {"primary" | "danger"} [look]
 * @property {boolean} [autofocus]
 * @property {() => unknown} [onPress] While its promise is pending, presses are dropped. Without it, the button submits.
 */

/** @param {ButtonOptions} options */
export function button({ label, name, icon: outline, key, look, autofocus, onPress }) {
  const attributes = { type: onPress ? "button" : "submit", name, class: look, autofocus, "aria-keyshortcuts": key };
  const element = html("button", attributes, outline && icon(outline), html("span", label));
  if (onPress) {
    const run = oneAtATime(onPress);
    element.addEventListener("click", () => element.closest("[hidden], [inert], [aria-disabled=true]") || run());
  }
  return element;
}

/**
 * Unlike `disabled`, this leaves the keyboard's focus where it is.
 * @type {(control: Element, enabled: boolean) => void}
 */
export const enable = (control, enabled) => control.setAttribute("aria-disabled", String(!enabled));

/**
 * Writes only what differs, as a screen reader reads a live region again whenever it is written.
 * @type {(element: Element, text: string) => void}
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {() => unknown} action */
export function oneAtATime(action) {
  let running = false;
  return async () => {
    if (running) return;
    running = true;
    try {
      await action();
    } finally {
      running = false;
    }
  };
}
