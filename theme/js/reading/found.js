/** Carries the words of a search result to its page, and marks them there. */

import { all, element } from "./elements.js";

const SEPARATOR = "?find=";
const MOST_WORDS = 12;
/** Text that is not shown, or that a script draws again and again. */
const NOT_MARKED = ".katex-mathml, [data-view], .cm-editor, script, style, svg, textarea, .visually-hidden";
const SENTENCES = "p, li, dt, dd, tr, pre, figcaption, summary, h1, h2, h3, h4, h5, h6, div";

/** @param {string} anchor @param {string[]} words As the book spells them. */
export function withWords(anchor, words) {
  return `#${anchor}${SEPARATOR}${[...new Set(words)].slice(0, MOST_WORDS).map(encodeURIComponent).join("+")}`;
}

/** An address's fragment without the words, and the words. @param {string} hash @returns {[string, string[]]} */
export function withoutWords(hash) {
  const [anchor, words = ""] = hash.split(SEPARATOR);
  const text = new URLSearchParams(`words=${words}`).get("words") ?? "";
  return [anchor, text.split(" ").filter(Boolean).slice(0, MOST_WORDS)];
}

/** The elements of the section that `start` begins; with none, of the page's opening. @param {Element | null} start */
function sectionFrom(start) {
  const section = start ? [] : all(document, "main > header");
  let next = start ?? document.querySelector("main > .prose > *");
  const ends =
    start?.matches("h1, h2, h3, h4, h5, h6, dt") === false ? "*" : ":is(h1, h2, h3, h4, h5, h6, dt)[id]";
  while (next && (next === start || !next.matches(ends))) {
    section.push(/** @type {HTMLElement} */ (next));
    next = next.nextElementSibling;
  }
  return section;
}

/** @param {Element} parent */
function textsIn(parent) {
  const texts = [];
  const walker = document.createTreeWalker(parent, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) texts.push(/** @type {Text} */ (walker.currentNode));
  return texts.filter((text) => !text.parentElement?.closest(NOT_MARKED));
}

/**
 * Mark the words in a section, and return the first mark of the sentence that has the most of them.
 * @param {Element | null} start
 * @param {string[]} words
 */
export function markWords(start, words) {
  for (const old of all(document, "mark.found")) {
    const parent = old.parentElement;
    old.replaceWith(...old.childNodes);
    parent?.normalize();
  }
  if (!words.length) return undefined;
  const choices = words.map((word) => word.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")).join("|");
  const pattern = new RegExp(`(?<!\\p{Script=Latin})(${choices})(?!\\p{Script=Latin})`, "iu");
  /** @type {Map<Element | null, HTMLElement[]>} */
  const bySentence = new Map();
  for (const text of sectionFrom(start).flatMap(textsIn)) {
    const parts = text.data
      .split(pattern)
      .map((part, index) => (index % 2 ? element("mark", { class: "found" }, part) : part));
    if (parts.length === 1) continue;
    const sentence = text.parentElement?.closest(SENTENCES) ?? null;
    const marks = parts.filter((part) => typeof part !== "string");
    bySentence.set(sentence, [...(bySentence.get(sentence) ?? []), ...marks]);
    text.replaceWith(...parts);
  }
  // "Residual" and "residuals" are one word.
  const variety = (/** @type {HTMLElement[]} */ marks) =>
    new Set(marks.map((mark) => mark.textContent?.toLowerCase().slice(0, 5))).size;
  return [...bySentence.values()].sort((a, b) => variety(b) - variety(a))[0]?.[0];
}
