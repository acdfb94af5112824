/** @typedef {{x: number, y: number}} Point */

const TRIES = 200;
const SPACING = 0.94;

/**
 * Yields resting places in a rounded bowl, from the middle outwards and then in layers on top. The same
 * arguments give the same places, which is why seeds stay where they fell. Lengths are in seeds, from the middle.
 * @param {number} width
 * @param {number} height
 * @param {number} variant Makes one bowl differ from the next.
 * @returns {Generator<Point, never>}
 */
export function* scatter(width, height, variant) {
  let state = 7919 * (variant + 11);
  const random = () => {
    state = (state * 48271) % 2147483647;
    return (2 * state) / 2147483647 - 1;
  };
  const reachX = Math.max(width / 2 - 0.68, 0.1);
  const reachY = Math.max(height / 2 - 0.68, 0.1);
  const radius = Math.min(reachX, reachY);

  /** @param {Point} point */
  const inside = ({ x, y }) =>
    Math.hypot(Math.max(Math.abs(x) - reachX + radius, 0), Math.max(Math.abs(y) - reachY + radius, 0)) <= radius;
  /** @param {Point} point */
  const distance = ({ x, y }) => Math.hypot(x / Math.sqrt(reachX), y / Math.sqrt(reachY));

  /** @type {Point[]} */
  let layer = [];
  for (;;) {
    const [place] = Array.from({ length: TRIES }, () => ({ x: random() * reachX, y: random() * reachY }))
      .filter((point) => inside(point) && layer.every(({ x, y }) => Math.hypot(x - point.x, y - point.y) > SPACING))
      .sort((a, b) => distance(a) - distance(b));
    if (place) {
      layer.push(place);
      yield place;
    } else {
      layer = [];
    }
  }
}
