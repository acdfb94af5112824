// Runs in every test page before the client does, and reads the screen for the Go tests.

if (location.protocol === "http:" && !localStorage.getItem("kalah.settings")) {
  localStorage.setItem("kalah.settings", JSON.stringify({ speed: "instant" }));
}

globalThis.probe = (() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const visible = (selector) => all(selector).filter((each) => each.checkVisibility({ visibilityProperty: true }));
  const box = (element) => element.getBoundingClientRect();
  const middle = ({ x, y, width, height }) => [x + width / 2, y + height / 2];
  const within = ([x, y], { left, right, top, bottom }) => x > left && x < right && y > top && y < bottom;
  const words = (element) => element.textContent.replace(/[\u2068\u2069]/g, "").trim();
  const name = (element) => element.id || element.ariaLabel || element.name || words(element);
  const frame = () => new Promise(requestAnimationFrame);

  const position = (count) =>
    ["south", "north"].map((side) => all(`.hole[data-side=${side}]`).map(count).join(",")).join("/");
  const numbers = () => position((hole) => hole.querySelector(".count").textContent);

  const notices = [];
  new MutationObserver((changes) => {
    for (const { target, addedNodes } of changes) {
      if (target.id === "notices") notices.push(...[...addedNodes].map(words));
    }
  }).observe(document, { subtree: true, childList: true });

  return {
    notices,
    texts: (selector) => visible(selector).map(words),

    board() {
      const seeds = all(".seed").map((seed) => middle(box(seed)));
      const seedsIn = (bowl) => seeds.filter((seed) => within(seed, bowl)).length;
      const { ariaBusy, dataset } = document.getElementById("board");
      return {
        busy: ariaBusy !== "false",
        version: Number(dataset.version ?? -1),
        numbers: numbers(),
        seeds: position((hole) => seedsIn(box(hole.querySelector(".bowl")))),
      };
    },

    /** Where each seed of a hole lies. */
    seedsOf(selector) {
      const bowl = box(document.querySelector(`${selector} .bowl`));
      const seeds = all(".seed").map((seed) => middle(box(seed)));
      return seeds.filter((seed) => within(seed, bowl)).map(String);
    },

    locate(selector) {
      const [element] = visible(selector);
      if (!element || element.closest("dialog")?.getAnimations().length) return null;
      element.scrollIntoView({ block: "nearest" });
      const point = middle(box(element));
      return element.contains(document.elementFromPoint(...point)) ? point : null;
    },

    /** From now on, notes each state of the counts, each callout and whether seeds travel. */
    film() {
      const film = { boards: [numbers()], callouts: [], travelled: false };
      const note = (list, value) => value && list.at(-1) !== value && list.push(value);
      const board = document.getElementById("board");
      new MutationObserver(() => {
        note(film.boards, numbers());
        note(film.callouts, document.querySelector(".callout.shown")?.textContent);
        film.travelled ||= all(".seed").some((seed) => seed.getAnimations().length > 0);
      }).observe(board, { subtree: true, childList: true, attributeFilter: ["class"] });
      this.filmed = () => film;
    },

    /** Stops the page's timers, and so the sowing, as soon as an element has these words. */
    freezeAt(selector, text) {
      const schedule = setTimeout;
      globalThis.setTimeout = (action, ms) => {
        const frozen = ms > 50 && all(selector).some((element) => words(element) === text);
        return frozen ? 0 : schedule(action, ms);
      };
    },

    /** Stands in for switching to another tab and back. */
    setHidden(value) {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    },

    shortenLongWaits() {
      const schedule = setTimeout;
      globalThis.setTimeout = (action, ms) => schedule(action, ms >= 20_000 ? 500 : ms);
    },

    /** Ends whatever is moving, so that the page can be measured. */
    async rest() {
      await frame();
      await frame();
      for (const animation of document.getAnimations()) {
        if (animation.effect.getComputedTiming().endTime < Infinity) animation.finish();
      }
    },

    layoutFaults() {
      const faults = [];
      const { scrollWidth, scrollHeight, clientWidth, clientHeight } = document.documentElement;
      if (scrollWidth > clientWidth || scrollHeight > clientHeight) faults.push(`scrolls: ${scrollWidth}x${scrollHeight}`);
      const [dialog] = visible("dialog");
      if (dialog?.scrollWidth > dialog?.clientWidth) faults.push("the dialog scrolls sideways");
      for (const control of visible(`${dialog ? "dialog " : ""}:is(button, a, input)`)) {
        const { width, height, left, top, right, bottom } = box(control.closest("label") ?? control);
        if (Math.min(width, height) < 43.99) faults.push(`${name(control)} is ${width}x${height}`);
        if (!dialog && (left < 0 || top < 0 || right > clientWidth || bottom > clientHeight)) {
          faults.push(`${name(control)} is off the screen`);
        }
      }
      for (const text of visible(".status > *, .toolbar button")) {
        const spills = text.scrollWidth > text.clientWidth + 1 || text.scrollHeight > text.clientHeight + 4;
        if (spills) faults.push(`"${words(text)}" does not fit`);
      }
      const [store, pit, facing] = [".store.near", ".near .pit", ".far .pit"].map((each) => box(all(each)[0]));
      if (middle(store)[0] < clientWidth / 2 || pit.top < facing.bottom) faults.push("the board faces the wrong way");
      return faults;
    },

    async violations() {
      // axe-core cannot judge text on a gradient, so the page takes the gradient's darker end.
      document.body.style.background = "var(--page-edge)";
      const { violations } = await axe.run({ preload: false, resultTypes: ["violations"] });
      document.body.style.background = "";
      return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.target}: ${node.failureSummary}`));
    },
  };
})();
