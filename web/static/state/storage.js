// Where the browser forbids storage, values last as long as the page.
const unsaved = new Map();

/**
 * @template T
 * @param {string} key
 * @param {T} fallback
 * @returns {T}
 */
export function load(key, fallback) {
  try {
    return unsaved.get(key) ?? JSON.parse(localStorage.getItem(`kalah.${key}`) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/** @type {(key: string, value: unknown) => void} */
export function save(key, value) {
  try {
    localStorage.setItem(`kalah.${key}`, JSON.stringify(value));
  } catch {
    unsaved.set(key, value);
  }
}
