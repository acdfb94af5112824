import { scatter } from "../board/scatter.js";
import { parseCounts, SIDES, seedsAt } from "../state/position.js";
import { ruleInForce } from "../state/rule.js";
import { Dialog } from "../ui/dialog.js";
import { html, svg } from "../ui/dom.js";
import { useStyles } from "../ui/loading.js";

/** @import {Place, Rule} from "../api/games.js" */

useStyles(import.meta.resolve("./help.css"));

/**
 * One rule, with a picture of a six-pit board. The arrows are SVG paths.
 * @typedef {{title: string, text: string, picture: string, position: string, ringed: string, arrows: string[]}} Lesson
 */

/** @type {Lesson} */
const SOW = {
  title: "Sow.",
  text: "Choose one of your pits. Its seeds drop one by one, counter-clockwise: into your store, but never your opponent’s.",
  picture: "Three seeds go from pit 2 into the next three pits",
  position: "4,3,1,1,1,4,0/4,4,4,4,4,4,0",
  ringed: "south 2",
  arrows: ["M94 58q18-22 34-3", "M130 56q18-20 34-1", "M166 56q18-20 34-1"],
};

/** @type {Lesson} */
const EXTRA_TURN = {
  title: "Extra turn.",
  text: "If the last seed lands in your store, you go again.",
  picture: "Two seeds from pit 5 end in the store",
  position: "4,4,4,4,2,1,3/4,4,4,4,4,4,2",
  ringed: "south 5",
  arrows: ["M202 58q18-22 34-3", "M238 56q14-28 32-20"],
};

/** @type {Lesson} */
const CAPTURE = {
  title: "Capture.",
  text: "If it lands in an empty pit of yours, it goes to your store with the seeds opposite. With none opposite it stays.",
  picture: "A seed lands in an empty pit and takes the five opposite",
  position: "2,0,1,0,3,1,6/1,2,5,0,3,2,7",
  ringed: "south 4, north 3",
  arrows: ["M130 58q18-16 33 2", "M178 34q46 18 80 12", "M178 60q40-14 76-14"],
};

/** @type {Lesson} */
const END = {
  title: "The end.",
  text: "When either row is empty, the other player keeps the seeds left in theirs. The fuller store wins.",
  picture: "The bottom row is empty, so the top row goes to its own store",
  position: "0,0,0,0,0,0,19/0,2,0,1,3,0,12",
  ringed: "north 2, north 4, north 5",
  arrows: ["M202 38Q130 58 43 46", "M130 38q-40 14-87 8"],
};

/** What the rules differ in. @type {Record<Rule, Lesson>} */
const BY_RULE = {
  standard: CAPTURE,
  emptyCapture: {
    ...CAPTURE,
    title: "Empty capture.",
    text: "If it lands in an empty pit of yours, it goes to your store with the seeds opposite, and also if there are none.",
  },
  avalanche: {
    title: "Avalanche.",
    text: "If it lands in a pit with seeds, on either side, pick them all up and sow on. The move ends in an empty pit or your store. Nothing is captured.",
    picture: "A seed lands on two others, and all three are sown on",
    position: "1,2,3,1,0,2,4/3,0,4,1,2,5,3",
    ringed: "south 1, south 2",
    arrows: ["M58 58q18-22 34-3", "M96 56q18-20 32-1", "M130 56q18-20 34-1", "M166 56q18-20 34-1"],
  },
};

const KEYS = {
  "1–9, 0, -, =": "play pits 1 to 12",
  U: "undo",
  H: "hint",
  N: "new game",
  M: "moves",
  G: "your games",
  R: "review",
  A: "analyse",
  Esc: "skip",
  B: "board to screen reader",
};

const SEED = 7;
const PIT = 30;
const STORE = 7;

/** @param {Place} place */
function outline({ side, pit }) {
  const column = side === "south" ? pit : STORE - pit;
  const row = side === "south" ? 68 : 24;
  return { x: 22 + column * 36, y: pit === STORE ? 46 : row, height: pit === STORE ? 76 : PIT + 2 };
}

/** @param {Lesson} lesson */
function illustrate({ picture: label, position, ringed, arrows }) {
  const counts = parseCounts(position);
  const picture = svg(
    "svg",
    { viewBox: "0 0 296 92", role: "img", "aria-label": label },
    svg("rect.wood", { width: 296, height: 92, rx: 22 }),
  );
  for (const place of SIDES.flatMap((side) =>
    Array.from({ length: STORE }, (_, index) => ({ side, pit: index + 1 })),
  )) {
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
  picture.append(...arrows.map((d) => svg("path.arrow", { d, "marker-end": "url(#arrowhead)" })));
  return picture;
}

export function open() {
  const shape = {
    id: "arrowhead",
    viewBox: "0 0 6 6",
    refX: 3,
    refY: 3,
    orient: "auto",
    markerWidth: 4,
    markerHeight: 4,
  };
  new Dialog(
    { name: "help", title: "How to play" },
    svg("svg.unseen", { "aria-hidden": "true" }, svg("marker", shape, svg("path", { d: "M0 0l6 3-6 3Z" }))),
    html(
      "p",
      "Kalah, also called ",
      html("b", "Kalaha"),
      " or simply ",
      html("b", "mancala"),
      ", is won by gathering the most seeds. Your pits are the bottom row, or the left column of an upright board, and they lead to your store.",
    ),
    html(
      "ol.rules",
      ...[SOW, EXTRA_TURN, BY_RULE[ruleInForce()], END].map((each) =>
        html("li", illustrate(each), html("p", html("b", each.title), ` ${each.text}`)),
      ),
    ),
    html("p", "Point at a pit, or hold it, to see where its last seed lands. Tap the board to skip the sowing."),
    html("p.keys", ...Object.entries(KEYS).map(([key, does]) => html("span", html("kbd", key), ` ${does}`))),
  );
}
