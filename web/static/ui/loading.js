// Fetches code and styles when they are first needed.

import { ApiError } from "../api/http.js";
import { html } from "./dom.js";
import { notifyError } from "./messages.js";

/** @type {Promise<unknown>[]} */
const stylesheets = [];
let failedBefore = false;

/**
 * Adds a module's stylesheet to the page, for good. Call it at the module's top, as
 * `useStyles(import.meta.resolve("./name.css"))`, which is the form that the server preloads.
 * @param {string} href
 */
export function useStyles(href) {
  const link = document.head.appendChild(html("link", { rel: "stylesheet", href }));
  stylesheets.push(new Promise((onload, onerror) => Object.assign(link, { onload, onerror })));
}

/**
 * Imports a module and waits for its styles.
 * @template T
 * @param {() => Promise<T>} load
 */
export async function loadModule(load) {
  try {
    const module = await load();
    await Promise.all(stylesheets);
    return module;
  } catch (error) {
    // A page remembers a file that failed, and after an upgrade its old modules do not fit the new: only a reload helps.
    const serverAnswers = await fetch("", { cache: "no-store" }).catch(() => undefined);
    if (serverAnswers?.ok) {
      if (failedBefore) location.reload();
      else reportError(error);
    }
    failedBefore = true;
    throw new ApiError(0);
  }
}

/**
 * Stands in for the `open` of a module, such as a dialog, that is fetched on first use.
 * @template {unknown[]} Arguments
 * @param {() => Promise<{open: (...args: Arguments) => unknown}>} load
 * @returns {(...args: Arguments) => Promise<unknown>}
 */
export const lazily =
  (load) =>
  (...args) =>
    loadModule(load).then((module) => module.open(...args), notifyError);
