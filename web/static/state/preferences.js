import { load, save } from "./storage.js";

/** @import {Setup} from "../api/games.js" */

/** @typedef {{speed: "slow" | "normal" | "fast" | "instant", theme: "auto" | "light" | "dark", sound: boolean}} Settings */

/** Read afresh each time, since another tab may have changed them. @returns {Settings} */
export const settings = () => ({ speed: "normal", theme: "auto", sound: true, ...load("settings", {}) });

/** @param {Partial<Settings>} change */
export function changeSettings(change) {
  save("settings", { ...settings(), ...change });
  applyTheme();
}

function applyTheme() {
  document.documentElement.dataset.theme = settings().theme;
}

addEventListener("storage", applyTheme);

/** @returns {Setup} The choices last made under New game. */
export const lastSetup = () => ({
  opponent: "computer",
  level: "medium",
  pits: 6,
  seedsPerPit: 4,
  deal: "even",
  avalanche: false,
  first: "south",
  emptyCapture: false,
  moveTimeMs: 0,
  ...load("setup", {}),
});

/** @param {Setup} setup */
export const rememberSetup = (setup) => save("setup", setup);
