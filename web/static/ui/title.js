// The tab's title: news of a friend's game if there is any, or else what the screen shows.

let screenTitle = "";
let news = "";

function show() {
  document.title = [news ? `● ${news}` : screenTitle, "Kalah"].filter(Boolean).join(" · ");
}

/** @param {string} text */
export function setTitle(text) {
  screenTitle = text;
  show();
}

/** @param {string} text */
export function setTitleNews(text) {
  news = text;
  show();
}
