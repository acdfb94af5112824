import { byId } from "./dom.js";

/**
 * Handles the keyboard. A button declares its own key in aria-keyshortcuts; `actions` has the keys without one.
 * @param {Record<string, (event: Event) => void>} actions
 */
export function listenToKeys(actions) {
  addEventListener("keydown", (event) => {
    const typing = event.target instanceof HTMLInputElement && event.target.type === "text";
    if (typing || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    byId("board").classList.add("keyboard");

    // By position as well, since some layouts need Shift for a digit.
    const digit = !event.shiftKey && event.code.match(/^Digit(\d)$/)?.[1];
    const key = digit || event.key.toLowerCase();
    const button = [...document.querySelectorAll("button[aria-keyshortcuts]")].find(
      (button) => button.getAttribute("aria-keyshortcuts")?.toLowerCase() === key && !button.closest("[hidden]"),
    );
    const action = button instanceof HTMLElement ? () => button.click() : actions[key];
    if (!action) return;
    event.preventDefault();
    if (!event.repeat || key.startsWith("arrow")) action(event);
  });
  addEventListener("pointerdown", () => byId("board").classList.remove("keyboard"));
}
