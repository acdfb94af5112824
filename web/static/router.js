// Shows the screen that the address names. Addresses are in the fragment, so that ids and invites reach no log.

import { asApiError } from "./api/http.js";
import { ROUTES } from "./routes.js";
import { html, pagePart } from "./ui/dom.js";
import { loadModule } from "./ui/loading.js";
import { clearTrouble, showTrouble } from "./ui/messages.js";
import { setTitle } from "./ui/title.js";

/**
 * One opening of a screen.
 * @typedef {object} Visit
 * @property {Record<string, string>} params The `:name` parts of its route.
 * @property {URLSearchParams} query What follows the "?" in the address.
 * @property {AbortSignal} signal Aborts when the screen is left, and must end all that the screen started.
 */

/**
 * A screen's module. If `open` throws an ApiError, a temporary one is tried again and any other is shown.
 * @typedef {{open: (visit: Visit) => HTMLElement | Promise<HTMLElement>}} Screen
 */

const RETRY_MS = 2000;

const main = pagePart("main");
let leaving = new AbortController();

/** The signal of the screen that is open. */
export const screenSignal = () => leaving.signal;

export function startRouter() {
  addEventListener("hashchange", reopen);
  reopen();
}

/**
 * Changes the address and leaves the screen as it is.
 * @param {string} address
 * @param {{push?: boolean}} [options] With `push`, Back returns to the old address.
 */
export function setAddress(address, { push = false } = {}) {
  history[push && address !== location.hash ? "pushState" : "replaceState"](null, "", address);
}

/**
 * Opens the screen at an address.
 * @param {string} address
 * @param {{replace?: boolean}} [options] With `replace`, Back skips the old address.
 */
export function navigate(address, { replace = false } = {}) {
  setAddress(address, { push: !replace });
  reopen();
}

/** Ends the present screen, and opens the one that the address names. */
export function reopen() {
  leaving.abort();
  leaving = new AbortController();
  // The old screen stays in sight until the new one is ready, but takes no more presses.
  main.inert = true;
  open(leaving.signal);
}

/** @param {AbortSignal} signal */
async function open(signal) {
  if (signal.aborted) return;
  const { path, query } = readAddress();
  const { load, params } = findRoute(path);
  try {
    const screen = await loadModule(load);
    if (!signal.aborted) show(await screen.open({ params, query, signal }), signal);
  } catch (caught) {
    if (signal.aborted) return;
    const error = asApiError(caught);
    if (error.temporary) {
      showTrouble(error);
      setTimeout(() => open(signal), Math.max(RETRY_MS, error.retryAfterMs));
    } else {
      show(problemScreen("This page cannot be shown", error.message), signal);
    }
  }
}

/** @type {(element: HTMLElement, signal: AbortSignal) => void} */
function show(element, signal) {
  if (signal.aborted) return;
  const first = !main.querySelector(".screen");
  clearTrouble();
  element.classList.add("screen");
  element.tabIndex = -1;
  main.replaceChildren(element);
  main.inert = false;
  if (first || document.querySelector("dialog[open]")) return;
  /** @type {HTMLElement} */ (element.querySelector("[autofocus]") ?? element).focus({ preventScroll: true });
  scrollTo(0, 0);
}

/** A screen that says what is wrong with its address, and leads on. @type {(title: string, text: string) => HTMLElement} */
export function problemScreen(title, text) {
  setTitle(title);
  return html(
    "section.problem",
    html("h2", title),
    html("p.muted", text),
    html("div.actions", html("a.button.primary", { href: "#/" }, "Play a game")),
  );
}

function readAddress() {
  const [path, ...query] = location.hash.slice(1).split("?");
  return { path, query: new URLSearchParams(query.join("?")) };
}

/** @param {string} path */
function findRoute(path) {
  // Not anchored at the end: a link pasted from a message often has punctuation stuck to it.
  const matches = ROUTES.flatMap(([pattern, load]) => {
    const match = path.match(`^${pattern.replace(/:(\w+)/g, "(?<$1>[\\w-]+)")}`);
    return match ? [{ load, params: { ...match.groups } }] : [];
  });
  return matches[0];
}
