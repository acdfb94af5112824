// Sounds are synthesised, so there is nothing to download.

import { settings } from "../state/preferences.js";

/** @type {AudioContext | undefined} */
let audio;

/** @type {(hertz: number, seconds: number, volume: number, delay?: number) => void} */
function tone(hertz, seconds, volume, delay = 0) {
  // Browsers refuse sound until the page has been touched.
  if (!settings().sound || !navigator.userActivation?.hasBeenActive) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume();
  const start = audio.currentTime + delay;
  const oscillator = new OscillatorNode(audio, { type: "triangle", frequency: hertz });
  const envelope = new GainNode(audio);
  envelope.gain.setValueAtTime(volume, start).exponentialRampToValueAtTime(0.0001, start + seconds);
  oscillator.connect(envelope).connect(audio.destination);
  oscillator.start(start);
  oscillator.stop(start + seconds);
}

/** A seed landing on wood. @param {boolean} deep */
export const click = (deep) => tone((deep ? 330 : 560) + Math.random() * 90, 0.07, 0.14);

export function chime() {
  tone(659, 0.3, 0.05);
  tone(988, 0.45, 0.05, 0.09);
}

export function fanfare() {
  for (const [index, hertz] of [523, 659, 784, 1047].entries()) tone(hertz, 0.6, 0.05, 0.11 * index);
}
