import { html } from "../ui/dom.js";
import { scatter } from "./scatter.js";

/** @import {Point} from "./scatter.js" */

const COLORS = 5;
const GOLDEN_ANGLE = 2.4;
const SMALLEST_SEED = 8;
const LARGEST_SEED = 34;

/** @type {(from: number, to: number, atMost: number) => number} */
const approach = (from, to, atMost) => from + Math.max(Math.min(to - from, atMost), -atMost);

/** The seeds in one bowl, and where each of them lies. */
class Heap {
  /** @type {HTMLElement[]} */
  seeds = [];
  middle = { x: 0, y: 0 };
  /** Where the hand passes: at the rim nearest the middle of the board, so that it hides no seed. */
  rim = { x: 0, y: 0 };
  /** @type {Point[]} */
  places = [];
  source = scatter(1, 1, 0);

  /** @param {number} index */
  place(index) {
    while (this.places.length <= index) this.places.push(this.source.next().value);
    return this.places[index];
  }
}

/** Every seed on the board, in one layer above the bowls. A seed is sent to its place, and CSS moves it there. */
export class Seeds {
  #layer;
  /** @type {Map<HTMLElement, Heap>} */
  #heaps = new Map();
  /** @type {HTMLElement[]} */
  #hand = [];
  /** The heap that the hand is over. */
  #handAt = new Heap();
  #size = 0;
  #top = 0;
  #observer = new ResizeObserver(() => this.measure());

  /** @param {HTMLElement} layer */
  constructor(layer) {
    this.#layer = layer;
  }

  /** Starts again with these bowls, all empty. The first is a pit. @param {HTMLElement[]} bowls */
  useBowls(bowls) {
    this.destroy();
    this.#layer.replaceChildren();
    this.#hand = [];
    this.#heaps = new Map(bowls.map((bowl) => [bowl, new Heap()]));
    for (const element of [this.#layer, ...bowls]) this.#observer.observe(element);
  }

  destroy() {
    this.#observer.disconnect();
  }

  /** @param {HTMLElement} bowl */
  count(bowl) {
    return this.#heap(bowl).seeds.length;
  }

  /**
   * Moves as few seeds as it takes to give every bowl its number.
   * @param {(bowl: HTMLElement) => number} wanted
   */
  arrange(wanted) {
    const spare = this.#hand.splice(0);
    for (const [bowl, heap] of this.#heaps) spare.push(...heap.seeds.splice(wanted(bowl)));
    for (const [bowl, heap] of this.#heaps) {
      while (heap.seeds.length < wanted(bowl)) this.#put(spare.pop() ?? this.#create(), heap);
    }
    for (const seed of spare) seed.remove();
  }

  /** Takes a bowl's seeds into the hand. @param {HTMLElement} bowl */
  lift(bowl) {
    this.#hand.push(...this.#heap(bowl).seeds.splice(0));
    this.#carry(this.#heap(bowl));
  }

  /** Carries the hand to a bowl and lets one seed fall. @param {HTMLElement} bowl */
  drop(bowl) {
    this.#put(this.#hand.pop() ?? this.#create(), this.#heap(bowl));
    this.#carry(this.#heap(bowl));
  }

  /** Empties the hand into a bowl. @param {HTMLElement} bowl */
  pour(bowl) {
    for (const seed of this.#hand.splice(0)) this.#put(seed, this.#heap(bowl));
  }

  /** Sends a ripple through a bowl's seeds. @param {HTMLElement} bowl */
  ripple(bowl) {
    for (const [index, seed] of this.#heap(bowl).seeds.entries()) {
      seed.animate({ scale: [1, 1.5, 1] }, { duration: 520, delay: 22 * index, easing: "ease-in-out" });
    }
  }

  /** Ends every journey at once. */
  settle() {
    for (const animation of this.#layer.getAnimations({ subtree: true })) animation.finish();
  }

  /** Finds where the bowls are now, and puts every seed back in its own. */
  measure() {
    const origin = this.#layer.getBoundingClientRect();
    const boxes = [...this.#heaps.keys()].map((bowl) => bowl.getBoundingClientRect());
    const [pit] = boxes;
    // A pit holds about a dozen seeds before they pile up, and a narrow one at least two abreast.
    const roomy = Math.sqrt(pit.width * pit.height) / 4.9;
    this.#size = Math.max(Math.min(roomy, pit.width / 3.4, pit.height / 2.1, LARGEST_SEED), SMALLEST_SEED);
    this.#layer.style.setProperty("--seed", `${this.#size}px`);
    const upright = this.#layer.closest("[data-layout=upright]");
    for (const [index, heap] of [...this.#heaps.values()].entries()) {
      const box = boxes[index];
      const [x, y] = [box.x - origin.x + box.width / 2, box.y - origin.y + box.height / 2];
      heap.middle = { x, y };
      heap.rim = upright
        ? { x: approach(x, origin.width / 2, 0.4 * box.width), y }
        : { x, y: approach(y, origin.height / 2, 0.6 * box.height) };
      heap.places = [];
      heap.source = scatter(box.width / this.#size, box.height / this.#size, index);
      for (const seed of heap.seeds.splice(0)) this.#put(seed, heap);
    }
    this.#carry(this.#handAt);
    this.settle();
  }

  /** @param {HTMLElement} bowl */
  #heap(bowl) {
    return /** @type {Heap} */ (this.#heaps.get(bowl));
  }

  #create() {
    const number = this.#layer.children.length;
    const seed = html("i.seed", { "data-color": number % COLORS });
    seed.style.rotate = `${((number * 47) % 130) - 65}deg`;
    return this.#layer.appendChild(seed);
  }

  /** @type {(seed: HTMLElement, heap: Heap) => void} */
  #put(seed, heap) {
    seed.classList.remove("held");
    this.#send(seed, heap.middle, heap.place(heap.seeds.push(seed) - 1));
  }

  /** @param {Heap} heap */
  #carry(heap) {
    this.#handAt = heap;
    for (const [index, seed] of this.#hand.entries()) {
      const [reach, angle] = [0.56 * Math.sqrt(index), index * GOLDEN_ANGLE];
      seed.classList.add("held");
      this.#send(seed, heap.rim, { x: 1.2 * reach * Math.cos(angle), y: 0.8 * reach * Math.sin(angle) });
    }
  }

  /** @type {(seed: HTMLElement, anchor: Point, offset: Point) => void} */
  #send(seed, anchor, { x, y }) {
    seed.style.translate = `${anchor.x + x * this.#size}px ${anchor.y + y * this.#size}px`;
    seed.style.zIndex = String(++this.#top);
  }
}
