/**
 * Every screen, by the address after the "#". The first match wins, and a `:name` becomes one of the visit's params.
 * @type {[pattern: string, load: () => Promise<import("./router.js").Screen>][]}
 */
export const ROUTES = [
  ["/games/:id/review", () => import("./screens/review/review.js")],
  ["/analysis/review", () => import("./screens/review/review.js")],
  ["/analysis", () => import("./screens/analysis/analysis.js")],
  ["/puzzles/:id", () => import("./screens/puzzles/puzzles.js")],
  ["/puzzles", () => import("./screens/puzzles/puzzles.js")],
  ["/games/:id/join/:invite", () => import("./screens/play/play.js")],
  ["/games/:id", () => import("./screens/play/play.js")],
  ["/room/:code", () => import("./screens/room/room.js")],
  ["/link/:link", () => import("./screens/link/link.js")],
  ["", () => import("./screens/play/play.js")],
];
