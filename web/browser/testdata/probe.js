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
  const numbers = () => position((hole) => hole.querySelector(".count")?.textContent ?? hole.querySelector("input").value);

  const notices = [];
  new MutationObserver((changes) => {
    for (const { target, addedNodes } of changes) {
      if (target.className === "notices") notices.push(...[...addedNodes].map(words));
    }
  }).observe(document, { subtree: true, childList: true });

  return {
    notices,
    title: () => document.title.replace(/[\u2068\u2069]/g, ""),
    texts: (selector) => visible(selector).map(words),

    board() {
      const seeds = all(".seed").map((seed) => middle(box(seed)));
      const seedsIn = (bowl) => seeds.filter((seed) => within(seed, bowl)).length;
      const { version } = document.querySelector(".screen")?.dataset ?? {};
      return {
        busy: version === "" || !document.querySelector("main:not([inert]) .board[aria-busy=false]"),
        version: Number(version || -1),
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
    film(withoutPauses) {
      const film = { boards: [numbers()], callouts: [], travelled: false, pausedMs: 0 };
      const schedule = setTimeout;
      globalThis.setTimeout = (action, ms) => {
        const sowing = new Error().stack.split("\n")[2].includes("animator.js");
        if (sowing) film.pausedMs += Math.round(ms);
        return sowing && withoutPauses ? queueMicrotask(action) : schedule(action, ms);
      };
      const note = (list, value) => value && list.at(-1) !== value && list.push(value);
      const board = document.querySelector(".board");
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

    /** Makes the page's event stream hang for good, as if the page had not noticed yet. */
    deafen() {
      const send = fetch;
      globalThis.fetch = (url, options) => (url.includes("/events") ? new Promise(() => {}) : send(url, options));
    },

    /** The Go fonts, enlarged until they are wider than DejaVu Sans and Verdana, the widest in common use. */
    async useWideFont(regular, bold) {
      for (const [file, weight, scale] of [[regular, "100 500", 1.18], [bold, "501 900", 1.25]]) {
        const [sizeAdjust, ascentOverride, descentOverride] = [scale, 0.93 / scale, 0.24 / scale].map((x) => `${100 * x}%`);
        const bytes = Uint8Array.from(atob(file), (letter) => letter.charCodeAt(0));
        document.fonts.add(await new FontFace("Wide", bytes, { weight, sizeAdjust, ascentOverride, descentOverride }).load());
      }
      for (const family of ["--sans", "--serif"]) document.documentElement.style.setProperty(family, "Wide");
    },

    /** Ends whatever is moving, so that the page can be measured. */
    async rest() {
      for (let frames = 0; frames < 3; frames++) await frame();
      for (const animation of document.getAnimations()) {
        if (animation.effect.getComputedTiming().endTime < Infinity) animation.finish();
      }
    },

    /** A screen with a board must fit the window, unless told that it may scroll. Nothing ever scrolls sideways. */
    layoutFaults(mayScroll) {
      const faults = [];
      const { scrollWidth, scrollHeight, clientWidth, clientHeight } = document.documentElement;
      // An upright board of many pits must fit by itself, but may push the buttons out of sight.
      const tall = all("[data-layout=upright] .pit").length > 16;
      if (tall && !mayScroll && box(all(".table")[0]).height > clientHeight) faults.push("the board is higher than the screen");
      const mustFit = !mayScroll && all(".board-screen").length > 0 && !tall;
      if (scrollWidth > clientWidth || (mustFit && scrollHeight > clientHeight)) {
        faults.push(`scrolls: ${scrollWidth}x${scrollHeight}`);
      }
      const [dialog] = visible("dialog");
      if (dialog?.scrollWidth > dialog?.clientWidth) faults.push("the dialog scrolls sideways");
      const crowded = all(".pit").length > 12 || all("[data-layout=upright]").length > 0;
      for (const control of visible(`${dialog ? "dialog " : ""}:is(button, a, input, select, summary)`)) {
        const { width, height, left, right } = box(control.closest("label") ?? control);
        // WCAG's enhanced target size, and its minimum for what a large board has no room for.
        const least = control.closest(".board") && (crowded || control.matches("input")) ? 24 : 44;
        if (Math.min(width, height) < least - 0.01) faults.push(`${name(control)} is ${width}x${height}`);
        if (left < 0 || right > clientWidth) faults.push(`${name(control)} is off the screen`);
      }
      for (const text of visible(".status > *, .toolbar button, .actions button, .choices label, .plate")) {
        const spills = (text.scrollWidth > text.clientWidth + 1 && !text.matches(".waiting")) || text.scrollHeight > text.clientHeight + 4;
        if (spills) faults.push(`"${words(text)}" does not fit`);
      }
      for (const text of visible(".caption, .player b")) {
        const cut = text.scrollWidth > text.clientWidth && words(text).length <= "Computer".length;
        if (cut) faults.push(`"${words(text)}" is cut short`);
      }
      if (all(".board").length > 0) {
        const [store, pit, facing] = [".store.near", ".near .pit", ".far .pit"].map((each) => box(all(each)[0]));
        const upright = pit.right <= facing.left && store.top >= pit.bottom;
        const flat = pit.top >= facing.bottom && middle(store)[0] > middle(box(all(".board")[0]))[0];
        if (!(all("[data-layout=upright]").length > 0 ? upright : flat)) faults.push("the board faces the wrong way");
      }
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
