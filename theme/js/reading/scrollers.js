/** Boxes that may be wider than the column: those that are take the keyboard's focus and show where there is more. */

import { all } from "./elements.js";

const BOXES = "pre, .table, .equation-body, .math.display:not(.equation-body > *), .math.too-wide";
const SENTENCES = "p, li, dd, figcaption";

/** @param {HTMLElement} box */
function describe(box) {
  const beyond = box.scrollWidth - box.clientWidth;
  if (beyond > 2) {
    const sides = [box.scrollLeft > 2 && "start", box.scrollLeft < beyond - 2 && "end"];
    box.dataset.more = sides.filter(Boolean).join(" ");
    box.tabIndex = 0;
  } else if (box.clientWidth) {
    delete box.dataset.more;
    box.removeAttribute("tabindex");
  }
}

/** @param {HTMLElement} root @param {AbortSignal} signal */
export function mount(root, signal) {
  const sizes = new ResizeObserver((entries) => {
    for (const { target } of entries) {
      const block = /** @type {HTMLElement} */ (target);
      if (block.matches(BOXES)) describe(block);
      else if (block.parentElement?.matches(BOXES)) describe(block.parentElement);
      else requestAnimationFrame(() => fitFormulas(block));
    }
  });

  /** @param {HTMLElement} sentence */
  const fitFormulas = (sentence) => {
    const narrowed = all(sentence, ".math.too-wide");
    if (sentence.scrollWidth <= sentence.clientWidth + 1 && !narrowed.length) return;
    for (const math of all(sentence, ".math:not(.display, .table *)")) {
      const room = (math.parentElement?.closest(SENTENCES) ?? sentence).clientWidth;
      const lines = math.querySelector(".katex-html, mjx-container")?.getClientRects() ?? [];
      const wide = [...lines].some((line) => line.width > room);
      if (math.classList.toggle("too-wide", wide)) sizes.observe(math);
      else if (narrowed.includes(math)) {
        sizes.unobserve(math);
        delete math.dataset.more;
        math.removeAttribute("tabindex");
      }
    }
  };

  /** A formula or table is watched as well as its box, for it grows when its fonts arrive. @param {Element} parent */
  const watch = (parent) => {
    const watched = `${BOXES}, .equation-body > .math, .table > table, :is(${SENTENCES}):has(.math)`;
    for (const block of [parent, ...all(parent, watched)]) {
      // A widget patches its own elements on every frame, attributes included.
      if (block.matches(watched) && !block.closest("[data-widget]")) sizes.observe(block);
    }
  };
  const additions = new MutationObserver((records) => {
    for (const { target, addedNodes } of records) {
      if (/** @type {Element} */ (target).closest("[data-widget], .cm-editor")) continue;
      for (const node of addedNodes) if (node instanceof HTMLElement) watch(node);
    }
  });

  const [main] = all(root, "main");
  watch(main);
  additions.observe(main, { childList: true, subtree: true });
  const scrolled = (/** @type {Event} */ { target }) => {
    if (target instanceof HTMLElement && "more" in target.dataset) describe(target);
  };
  main.addEventListener("scroll", scrolled, { capture: true, passive: true });
  signal.addEventListener("abort", () => {
    sizes.disconnect();
    additions.disconnect();
  });
}
