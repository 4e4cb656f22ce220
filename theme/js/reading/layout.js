/**
 * Laying out hundreds of formulas at once would freeze the page. So the stylesheet lets the browser skip a long
 * page's blocks that are off screen, and this lays them out a few at a time, after which every position is exact.
 */

import { shared } from "../python/client.js";
import { all, loadedAndPainted, pause } from "./elements.js";

const LAID_OUT = "data-laid-out";
/** Elements to lay out in one task: about 10 ms of work. */
const BATCH = 600;
/** Italics, and the classes with which KaTeX picks a face. */
const OWN_FONT = `:scope > p > em, .mathnormal, .mathbf, .mathbb, .mathcal, .mathsf, .boldsymbol, .amsrm, .op-symbol,
  .delimsizing, .delimsizinginner`;
/** Milliseconds for which Python, while it starts, is left the processor and the network. */
const PYTHON_FIRST = 3000;
/** Enough blocks to fill a window. */
const NEIGHBOURS = 8;

/** The text's top-level blocks. */
export function blocks() {
  return all(document, "main > .prose > *");
}

/** The index of the first block that reaches into the window, or -1 past the text. @param {HTMLElement[]} list */
export function firstInView(list) {
  return list.findIndex((block) => block.getBoundingClientRect().bottom > 0);
}

/** Give true heights to the blocks that will be in view with `target`. @param {Element} target */
export function layOutAround(target) {
  const list = blocks();
  const index = list.findIndex((block) => block.contains(target));
  if (index < 0) return;
  for (const block of list.slice(Math.max(0, index - 2), index + NEIGHBOURS))
    block.toggleAttribute(LAID_OUT, true);
}

/**
 * Keeps the text still as what is above it changes height, where the browser has no scroll anchoring.
 * @param {HTMLElement[]} list
 */
function holder(list) {
  let mark = { block: list[0], top: 0, scroll: 0 };
  return () => {
    if (scrollY === 0 && mark.scroll === 0) return;
    const moved = mark.block.getBoundingClientRect().top - mark.top;
    if (scrollY === mark.scroll) {
      if (Math.abs(moved) >= 1) scrollBy(0, moved);
      mark.scroll = scrollY;
    } else {
      const block = list.at(firstInView(list)) ?? mark.block;
      mark = { block, top: block.getBoundingClientRect().top, scroll: scrollY };
      // The reader has moved, perhaps to an activity that is still an empty box.
      layOutAround(block);
    }
  };
}

/** @param {Element} parent */
const sizeOf = (parent) => parent.getElementsByTagName("*").length + 1;

/** Hands the blocks to the browser's layout one by one, and yields how many elements each step added. */
function* steps() {
  // Activities have no box until their turn, so they go first.
  for (const block of new Set([...all(document, "main > .prose > [data-activity]"), ...blocks()])) {
    const skipped = !block.firstElementChild?.checkVisibility({ contentVisibilityAuto: true });
    // A block that is too big for one batch goes in without its formulas, which then follow.
    const formulas = skipped && sizeOf(block) > BATCH ? all(block, ".katex") : [];
    for (const formula of formulas) formula.hidden = true;
    block.toggleAttribute(LAID_OUT, true);
    yield formulas.reduce((size, formula) => size - sizeOf(formula), sizeOf(block));
    for (const formula of formulas) {
      formula.hidden = false;
      yield sizeOf(formula);
    }
  }
}

/**
 * Fetch the fonts that the text will need. Each one that came later would have all of it laid out again.
 * @param {HTMLElement} prose
 */
async function loadFonts(prose) {
  const samples = new Map(all(prose, OWN_FONT).map((sample) => [sample.className, sample]));
  const loading = [];
  for (const sample of samples.values()) {
    const { fontStyle, fontWeight, fontFamily } = getComputedStyle(sample);
    if (!fontFamily) break;
    loading.push(document.fonts.load(`${fontStyle} ${fontWeight} 1em ${fontFamily.split(",")[0]}`));
    await pause();
  }
  await Promise.allSettled(loading);
}

/** @param {HTMLElement} root @param {AbortSignal} signal */
export async function mount(root, signal) {
  const [prose] = all(root, ".prose.long");
  if (!prose) return;
  const hold = holder(blocks());
  // The browser also lays blocks out, as they near the window.
  const growth = new ResizeObserver(hold);
  growth.observe(prose);
  addEventListener("scroll", hold, { passive: true });
  // What is on screen is painted, and gets its fonts, first.
  await loadedAndPainted();
  await new Promise((resume) => {
    prose.addEventListener("tiza:live", resume, { once: true, signal });
    setTimeout(resume, shared().state === "starting" ? PYTHON_FIRST : 0);
  });
  await loadFonts(prose);

  let batch = 0;
  for (const size of signal.aborted ? [] : steps()) {
    batch += size;
    if (batch < BATCH) continue;
    batch = 0;
    // Measuring makes the browser do this batch now, rather than several together in the next frame.
    prose.getBoundingClientRect();
    hold();
    await pause();
    if (signal.aborted) break;
    hold();
  }
  hold();
  await document.fonts.ready;
  hold();
  growth.disconnect();
  removeEventListener("scroll", hold);
  prose.classList.remove("long");
}
