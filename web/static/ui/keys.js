// The keyboard. A button declares its own key in aria-keyshortcuts; `addKeys` is for the keys without a button.

/** @typedef {Record<string, (event: KeyboardEvent) => void>} Keys By the key's name in lower case: "b", "arrowup". */

/** @type {Set<Keys>} */
const added = new Set();

/** @type {(keys: Keys, signal: AbortSignal) => void} */
export function addKeys(keys, signal) {
  if (signal.aborted) return;
  added.add(keys);
  signal.addEventListener("abort", () => added.delete(keys));
}

export function listenToKeys() {
  addEventListener("keydown", (event) => {
    const typing = document.activeElement?.matches("textarea, select, input:not([type=range], [type=checkbox])");
    const elsewhere = typing || document.querySelector("dialog[open]") || event.defaultPrevented;
    if (elsewhere || event.ctrlKey || event.metaKey || event.altKey) return;
    document.body.classList.add("keyboard");

    // By position as well, since some layouts need Shift for a digit.
    const digit = !event.shiftKey && event.code.match(/^Digit(\d)$/)?.[1];
    const key = digit || event.key.toLowerCase();
    const button = [...document.querySelectorAll("button")].find(
      (each) => each.getAttribute("aria-keyshortcuts")?.toLowerCase() === key && !each.closest("[hidden]"),
    );
    const action = button ? () => button.click() : [...added].findLast((keys) => key in keys)?.[key];
    if (!action) return;
    // Escape must still close the menu.
    if (key !== "escape") event.preventDefault();
    if (!event.repeat || key.startsWith("arrow")) action(event);
  });
  addEventListener("pointerdown", () => document.body.classList.remove("keyboard"));
}
