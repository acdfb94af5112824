import { scatter } from "../board/scatter.js";
import { PITS, parseCounts, SIDES, STORE, seedsAt } from "../state/position.js";
import { svg } from "../ui/dom.js";
import { openDialog } from "./dialog.js";

/** @import {Place} from "../api/games.js" */

const SEED = 7;
const PIT = 30;

/** @param {Place} place */
function outline({ side, pit }) {
  const column = side === "south" ? pit : STORE - pit;
  const row = side === "south" ? 68 : 24;
  return { x: 22 + column * 36, y: pit === STORE ? 46 : row, height: pit === STORE ? 76 : PIT + 2 };
}

/**
 * Draws a small board, with the rings and the arrows (SVG paths) that the page gives.
 * @param {HTMLElement} figure
 */
function illustrate(figure) {
  const { position = "", arrows = "", ringed = "" } = figure.dataset;
  const counts = parseCounts(position);
  const picture = svg("svg", { viewBox: "0 0 296 92" }, svg("rect", { class: "wood", width: 296, height: 92, rx: 22 }));
  for (const place of SIDES.flatMap((side) => [...PITS, STORE].map((pit) => ({ side, pit })))) {
    const { x, y, height } = outline(place);
    const bowl = svg("rect", { x: x - PIT / 2, y: y - height / 2, width: PIT, height, rx: PIT / 2 });
    bowl.classList.toggle("ringed", ringed.includes(`${place.side} ${place.pit}`));
    picture.append(bowl);
    const places = scatter(PIT / SEED, height / SEED, x + y);
    for (let seed = 0; seed < seedsAt(counts, place); seed++) {
      const spot = places.next().value;
      picture.append(svg("circle", { cx: x + spot.x * SEED, cy: y + spot.y * SEED, r: 3 }));
    }
  }
  picture.append(...arrows.split(";").map((d) => svg("path", { d, "marker-end": "url(#arrowhead)" })));
  figure.replaceChildren(picture);
}

export function openHelp() {
  for (const figure of document.querySelectorAll("[data-position]:empty")) {
    illustrate(/** @type {HTMLElement} */ (figure));
  }
  openDialog("help");
}
