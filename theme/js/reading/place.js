/** Where the reader is in a page: going to an anchor, and coming back to the same line. */

import { sameSection } from "./editions.js";
import { all, loadedAndPainted, REVEAL } from "./elements.js";
import { markWords, withoutWords } from "./found.js";
import { blocks, firstInView, layOutAround } from "./layout.js";

/** @param {HTMLElement} target Open whatever it is folded into. */
export function reveal(target) {
  for (let box = target.closest("details"); box; box = box.parentElement?.closest("details") ?? null) {
    box.open = true;
  }
  target.dispatchEvent(new Event(REVEAL, { bubbles: true }));
  layOutAround(target);
}

/** Move the keyboard and the screen reader to an element. @param {HTMLElement} target */
function land(target) {
  if (target.tabIndex < 0 && !target.hasAttribute("tabindex")) {
    target.tabIndex = -1;
    target.toggleAttribute("data-landing", true);
    const leave = () => {
      target.removeAttribute("tabindex");
      target.removeAttribute("data-landing");
    };
    target.addEventListener("blur", leave, { once: true });
  }
  target.focus({ preventScroll: true });
}

/** The element that an address's `#fragment` names. @param {string} hash */
function named(hash) {
  const id = new URLSearchParams(`id=${hash.slice(1).replace(/[+&]/g, encodeURIComponent)}`).get("id");
  return id ? document.getElementById(id) : null;
}

/** Go to the element that the address names, and say whether there is one. */
export function goToAnchor() {
  const [hash, words] = withoutWords(location.hash);
  const section = sameSection(hash);
  const anchor = section?.heading ?? named(hash);
  if (section || hash !== location.hash) tidyAddress(anchor);
  const match = markWords(anchor, words);
  const target = match && !anchor?.contains(match) ? match : anchor;
  if (!target) return false;
  reveal(target);
  target.scrollIntoView({ block: target === match ? "center" : "start" });
  if (section?.below()) {
    layOutSection(target);
    scrollBy(0, target.getBoundingClientRect().top + section.below());
  }
  land(target);
  return true;
}

/** Leave only the anchor in the address; but not while the page loads, as the browser would go there. @param {Element | null} anchor */
async function tidyAddress(anchor) {
  const { href } = location;
  await loadedAndPainted();
  if (location.href !== href) return;
  history.replaceState(history.state, "", anchor ? `#${anchor.id}` : location.pathname + location.search);
}

/** @param {Element} heading */
function layOutSection(heading) {
  for (
    let block = heading.nextElementSibling;
    block && !block.matches("h2, h3");
    block = block.nextElementSibling
  ) {
    layOutAround(block);
  }
}

/** What a reader can open, in the order of the page. Widgets, outputs and drills draw their own again. */
function foldables() {
  const found = all(document, "main :is(details, .derivation-step, [data-tabs] > .tab)");
  return found.filter((each) => !each.closest("[data-widget], [data-output], [data-activity=drill]"));
}

/** A new page begins at its title, which a screen reader then reads out. */
export function goToTitle() {
  scrollTo(0, 0);
  const title = document.querySelector("main h1");
  if (title instanceof HTMLElement) land(title);
}

/** Keep the place in the history entry, with what is open: by block, as heights change with unfinished layout. */
export function rememberPlace() {
  const list = blocks();
  const block = scrollY > 0 ? firstInView(list) : -1;
  const top = (list[block] ?? document.documentElement).getBoundingClientRect().top;
  const open = foldables().map((each) => each.matches("[open], [data-shown]"));
  history.replaceState({ ...history.state, place: { block, top, open } }, "");
}

/** Go back to the place kept in the history entry, and say whether there is one. */
export function restorePlace() {
  const place = history.state?.place;
  if (!place) return false;
  const folds = foldables();
  // With another number of them, the lesson has changed, and the wrong solution might be opened.
  for (const [index, fold] of folds.length === place.open?.length ? folds.entries() : []) {
    if (!place.open[index]) continue;
    if (fold instanceof HTMLDetailsElement) fold.open = true;
    else fold.dispatchEvent(new Event(REVEAL));
  }
  const block = blocks()[place.block] ?? document.documentElement;
  layOutAround(block);
  scrollBy(0, block.getBoundingClientRect().top - place.top);
  return true;
}
