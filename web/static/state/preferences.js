import { load, save } from "./storage.js";

/** @import {Setup} from "../api/games.js" */

/** @typedef {{speed: "slow" | "normal" | "fast" | "instant", theme: "auto" | "light" | "dark", sound: boolean}} Settings */

/** @type {Settings} */
export const settings = { speed: "normal", theme: "auto", sound: true, ...load("settings", {}) };

/** @param {Partial<Settings>} change */
export const changeSettings = (change) => save("settings", Object.assign(settings, change));

/** @returns {Setup} The choices last made under New game. */
export const lastSetup = () => ({
  opponent: "computer",
  level: "medium",
  seedsPerPit: 4,
  first: "south",
  emptyCapture: false,
  moveTimeMs: 0,
  ...load("setup", {}),
});

/** @param {Setup} setup */
export const rememberSetup = (setup) => save("setup", setup);
