import { svg } from "../../ui/dom.js";

/** @typedef {{score: number, mistake?: "near" | "far"}} GraphPoint A score is the near side's lead under best play. */

const SMALLEST_RANGE = 6;

/**
 * Draws the score move by move. A mistake is a triangle that points the way the score then went.
 * @param {GraphPoint[]} points
 */
export function drawGraph(points) {
  const range = Math.max(SMALLEST_RANGE, ...points.map(({ score }) => Math.abs(score)));
  const spots = points.map(({ score, mistake }, index) => ({
    x: (100 * index) / Math.max(points.length - 1, 1),
    y: 50 - (40 * score) / range,
    mistake,
  }));
  const line = spots.map(({ x, y }) => `${x},${y}`).join(" ");
  /** The area under the line, cut to the half that starts at `top`. @type {(name: string, top: number) => SVGElement} */
  const half = (name, top) =>
    svg(
      "svg",
      { y: `${top}%`, height: "50%", viewBox: `0 ${top} 100 50`, preserveAspectRatio: "none" },
      svg("polygon", { class: name, points: `0,50 ${line} 100,50` }),
      svg("polyline", { points: line }),
    );
  const mistakes = spots
    .filter(({ mistake }) => mistake)
    .map(({ x, y, mistake }) =>
      svg(
        "svg",
        { class: `mistake ${mistake}`, x: `${x}%`, y: `${y}%` },
        svg("path", { d: mistake === "near" ? "M-5-4H5L0 5Z" : "M-5 4H5L0-5Z" }),
      ),
    );
  const axis = svg("line", { x2: "100%", y1: "50%", y2: "50%" });
  return svg("svg", { "aria-hidden": "true" }, axis, half("near", 0), half("far", 50), ...mistakes);
}
