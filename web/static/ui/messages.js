// Notices for everyone, and announcements for screen readers.

import { asApiError } from "../api/http.js";
import { html, pagePart } from "./dom.js";

const NOTICE_MS = 8000;
const ANNOUNCEMENTS_KEPT = 20;

/** @type {HTMLElement | undefined} */
let trouble;

/** @param {string} text */
function post(text) {
  const notices = pagePart(".notices");
  for (const old of [...notices.children]) if (old.textContent === text) old.remove();
  return notices.appendChild(html("p", text));
}

/** Shows a message for a few seconds. @param {string} text */
export function notify(text) {
  const notice = post(text);
  setTimeout(() => notice.remove(), NOTICE_MS);
}

/** @param {unknown} error */
export const notifyError = (error) => notify(asApiError(error).message);

/**
 * Says that the server is failing, until `clearTrouble`.
 * @param {Error} error
 * @param {string} [consequence] What it means for the player.
 */
export function showTrouble(error, consequence = "") {
  const text = `${error.message} ${consequence && `${consequence} `}Trying again…`;
  if (trouble?.textContent === text) return;
  trouble?.remove();
  trouble = post(text);
  trouble.className = "trouble";
}

/** @param {string} [outcome] Said in place of the trouble, if there was any. */
export function clearTrouble(outcome = "Connected again.") {
  if (!trouble) return;
  trouble.remove();
  trouble = undefined;
  if (outcome) notify(outcome);
}

/** @param {string} text */
export function announce(text) {
  const log = pagePart(".announcements");
  log.append(html("p", text));
  if (log.children.length > ANNOUNCEMENTS_KEPT) log.firstElementChild?.remove();
}
