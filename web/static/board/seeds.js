import { html } from "../ui/dom.js";
import { scatter } from "./scatter.js";

/** @import {Point} from "./scatter.js" */

const COLORS = 5;
const GOLDEN_ANGLE = 2.4;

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
  #heaps;
  /** @type {HTMLElement[]} */
  #hand = [];
  /** The heap that the hand is over. */
  #handAt = new Heap();
  #size = 0;
  #top = 0;

  /**
   * @param {HTMLElement} layer
   * @param {HTMLElement[]} bowls
   */
  constructor(layer, bowls) {
    this.#layer = layer;
    this.#heaps = new Map(bowls.map((bowl) => [bowl, new Heap()]));
    new ResizeObserver(() => this.#measure()).observe(layer);
    this.#measure();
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

  /** @param {HTMLElement} bowl */
  #heap(bowl) {
    return /** @type {Heap} */ (this.#heaps.get(bowl));
  }

  #create() {
    const number = this.#layer.children.length;
    const seed = html("i", { class: "seed", "data-color": number % COLORS });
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

  #measure() {
    const origin = this.#layer.getBoundingClientRect();
    const boxes = [...this.#heaps.keys()].map((bowl) => bowl.getBoundingClientRect());
    // A pit holds about a dozen seeds before they pile up.
    this.#size = Math.max(Math.min(Math.sqrt(boxes[0].width * boxes[0].height) / 4.9, boxes[0].width / 3.4), 8);
    this.#layer.style.setProperty("--seed", `${this.#size}px`);
    for (const [index, heap] of [...this.#heaps.values()].entries()) {
      const { x, y, width, height } = boxes[index];
      heap.middle = { x: x - origin.x + width / 2, y: y - origin.y + height / 2 };
      const inward = origin.height / 2 - heap.middle.y;
      heap.rim = { x: heap.middle.x, y: heap.middle.y + Math.sign(inward) * Math.min(Math.abs(inward), 0.6 * height) };
      heap.places = [];
      heap.source = scatter(width / this.#size, height / this.#size, index);
      for (const seed of heap.seeds.splice(0)) this.#put(seed, heap);
    }
    this.#carry(this.#handAt);
    this.settle();
  }
}
