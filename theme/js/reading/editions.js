/** Switching language keeps the reader in the same section, though its heading and its anchor are other words. */

import { all } from "./elements.js";

const HEADINGS = "main > .prose > :is(h2, h3)[id]";
const MARK = "#section=";

/** Where the section that `index` starts ends, from the top of the window. @param {HTMLElement[]} headings @param {number} index */
function endOf(headings, index) {
  return (
    headings[index + 1]?.getBoundingClientRect().top ??
    all(document, "main")[0].getBoundingClientRect().bottom
  );
}

/** The fragment that tells another edition where the reader is: "" above the first heading. */
function here() {
  const headings = all(document, HEADINGS);
  const index = headings.findLastIndex((heading) => heading.getBoundingClientRect().top < innerHeight / 3);
  if (index < 0 || scrollY === 0) return "";
  const { top } = headings[index].getBoundingClientRect();
  const through = Math.max(0, -top / (endOf(headings, index) - top));
  return MARK + [index, headings.length, through.toFixed(3), encodeURIComponent(headings[index].id)].join();
}

/**
 * The heading that such a fragment means in this edition, and a measure of how far below it the reader was.
 * @param {string} hash
 */
export function sameSection(hash) {
  if (!hash.startsWith(MARK)) return null;
  const [place, count, through, id] = hash.slice(MARK.length).split(",");
  const headings = all(document, HEADINGS);
  // Editions whose sections differ in number are matched by a shared label, or else in proportion.
  const labelled =
    Number(count) === headings.length ? -1 : headings.findIndex((h) => encodeURIComponent(h.id) === id);
  const index = labelled >= 0 ? labelled : Math.floor((Number(place) * headings.length) / Number(count));
  const heading = headings[index];
  if (!heading) return null;
  return {
    heading,
    below: () => Number(through) * (endOf(headings, index) - heading.getBoundingClientRect().top),
  };
}

/** @param {HTMLElement} root */
export function mount(root) {
  for (const link of /** @type {HTMLAnchorElement[]} */ (all(root, ".edition[data-same-page]"))) {
    for (const type of ["click", "auxclick", "contextmenu"]) {
      link.addEventListener(type, () => {
        link.hash = here();
      });
    }
  }
}
