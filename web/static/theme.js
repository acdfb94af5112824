// A plain script, not a module, so that the chosen theme is in force before anything is painted.
try {
  document.documentElement.dataset.theme = JSON.parse(localStorage.getItem("kalah.settings") ?? "{}").theme ?? "auto";
} catch {
  // A browser that forbids storage has no chosen theme.
}
