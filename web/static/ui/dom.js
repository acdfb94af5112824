/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * @template {Element} T
 * @param {T} element
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children Strings are always text, never markup.
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @type {(tag: string, attributes?: Record<string, string | number>, ...children: (Node | string)[]) => HTMLElement} */
export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Record<string, string | number>, ...children: (Node | string)[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * Unlike `disabled`, this leaves the keyboard's focus where it is.
 * @type {(button: Element, enabled: boolean) => void}
 */
export const enable = (button, enabled) => button.setAttribute("aria-disabled", String(!enabled));

/**
 * Handles a button. While a promise from the action is pending, further presses are dropped.
 * @type {(id: string, action: () => unknown) => void}
 */
export function onPress(id, action) {
  const button = byId(id);
  const run = oneAtATime(action);
  button.addEventListener("click", () => button.closest("[hidden], [aria-disabled=true]") || run());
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
