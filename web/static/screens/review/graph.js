import { svg } from "../../ui/dom.js";
import { changedResult, isMistake } from "./verdicts.js";

/** @import {Side, Verdict} from "../../api/games.js" */

const SMALLEST_RANGE = 6;

/**
 * Draws the near side's lead under best play, move by move. A mistake is a triangle that points the way the score then
 * went, and is filled if it changed the result.
 * @type {(verdicts: Verdict[], near: Side) => SVGElement}
 */
export function drawGraph(verdicts, near) {
  const last = verdicts[verdicts.length - 1];
  const leads = [...verdicts, { ...last, bestScore: last.score }].map(({ side, bestScore }) =>
    side === near ? bestScore : -bestScore,
  );
  const range = Math.max(SMALLEST_RANGE, ...leads.map(Math.abs));
  const spots = leads.map((lead, index) => ({ x: (100 * index) / verdicts.length, y: 50 - (40 * lead) / range }));
  const line = spots.map(({ x, y }) => `${x},${y}`).join(" ");
  /** The area under the line, cut to the half that starts at `top`. @type {(name: string, top: number) => SVGElement} */
  const half = (name, top) =>
    svg(
      "svg",
      { y: `${top}%`, height: "50%", viewBox: `0 ${top} 100 50`, preserveAspectRatio: "none" },
      svg("polygon", { class: name, points: `0,50 ${line} 100,50` }),
      svg("polyline", { points: line }),
    );
  const mistakes = verdicts.map(
    (verdict, index) =>
      isMistake(verdict) &&
      svg(
        changedResult(verdict) ? "svg.mistake.grave" : "svg.mistake",
        { x: `${spots[index].x}%`, y: `${spots[index].y}%` },
        svg("path", { d: verdict.side === near ? "M-5-4H5L0 5Z" : "M-5 4H5L0-5Z" }),
      ),
  );
  const axis = svg("line", { x2: "100%", y1: "50%", y2: "50%" });
  return svg("svg", { "aria-hidden": "true" }, axis, half("near", 0), half("far", 50), ...mistakes);
}
