// The tab's title.

/** @param {string} text */
export function setTitle(text) {
  document.title = `${text} · Kalah`;
}
