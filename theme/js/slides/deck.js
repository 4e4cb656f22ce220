/**
 * Cuts a lesson into slides. Nothing is copied or moved, so widgets and cells stay alive: a slide is a list of
 * the lesson's own elements. They are measured at one fixed size, whatever that of the screen.
 */

import { all } from "../reading/elements.js";

/** The size of a slide of text before it is enlarged to the screen, in pixels. */
export const WIDTH = 820;
const HEIGHT = 440;
/** How much taller than a slide a box may be before it is cut. */
const STRETCH = 1.2;
/** Text of up to this height stays with the figure or formula that it leads to. */
const LEAD_IN = 90;

const HEADING = "h1, h2, h3, h4, h5, h6";
const BREAK = "[data-slide=break], hr";
const FIGURE = "[data-activity], figure:not(.table-figure), [data-slide=together]";
const LEFT_OUT = "[data-slide=never], .footnotes, script, style, [hidden]";
const DIVISIBLE = `div:not(.equation, .math, .columns, [data-tabs]), section, aside, blockquote, ul, ol, li, dl,
  .table-figure, table, tbody`;
/** What is repeated on every slide of a box that is cut. */
const FRAME = `.callout-title, .statement-title, .derivation-title, .practice-head, thead, caption,
  .table-figure > figcaption`;

/**
 * @typedef {object} Piece
 * @property {HTMLElement} element
 * @property {boolean} [opens] It starts a slide.
 * @property {boolean} [alone] Nothing follows it on its slide.
 * @property {HTMLElement} [after] The step before it, which stays in view.
 *
 * @typedef {{elements: HTMLElement[], faded: HTMLElement[], section: HTMLElement | undefined}} Slide
 */

/** @param {Element} element */
const heightOf = (element) => element.getBoundingClientRect().height;
/** @param {Element} element */
const childrenOf = (element) => all(element, `:scope > :not(${FRAME}, .derivation-controls)`);
/** Whether `later` is `element`, is inside it, or comes after it. @param {Element} element @param {Element} later */
export const reaches = (element, later) =>
  element === later || Boolean(element.compareDocumentPosition(later) & Node.DOCUMENT_POSITION_FOLLOWING);

/** Text that stands in no element of its own cannot be hidden, so its box cannot be cut. @param {Element} box */
function canCut(box) {
  const loose = [...box.childNodes].some((node) => node instanceof Text && node.data.trim());
  return !loose && box.matches(DIVISIBLE) && childrenOf(box).length > 0;
}

/** @param {HTMLElement} element @returns {Piece[]} */
function piecesOf(element) {
  if (element.matches(BREAK)) return [{ element }];
  if (element.matches(LEFT_OUT) || !heightOf(element)) return [];
  if (element.matches(HEADING)) return [{ element, opens: element.matches(".prose > :is(h1, h2, h3)") }];
  if (element.matches(".derivation-step")) {
    const after = /** @type {HTMLElement} */ (element.previousElementSibling ?? undefined);
    return [{ element, opens: Boolean(after), alone: true, after }];
  }
  const questions = all(element, ":scope > [data-question]");
  if (questions.length) {
    const introduction = childrenOf(element).filter((child) => child.nextElementSibling === questions[0]);
    return [...introduction, ...questions].map((part, index) => ({
      element: part,
      opens: index === 0,
      alone: index >= introduction.length,
    }));
  }
  if (element.matches(FIGURE)) return [{ element, alone: true, opens: element.matches("[data-slide]") }];
  const marked = element.querySelector(".derivation-step, [data-slide], [data-activity]");
  if ((marked || heightOf(element) > HEIGHT * STRETCH) && canCut(element)) {
    const pieces = childrenOf(element).flatMap(piecesOf);
    if (pieces.length && element.matches("[data-derivation], .callout, .statement")) {
      pieces[0].opens = true;
      pieces[pieces.length - 1].alone = true;
    }
    return pieces;
  }
  // A fold grows when it is opened.
  return [{ element, alone: element.matches("details, :has(details)") }];
}

/** @param {Piece[]} pieces @param {Piece} next */
function fits(pieces, next) {
  if (pieces[pieces.length - 1].alone) return false;
  if (pieces.every(({ element }) => element.matches(HEADING))) return true;
  if (next.opens || next.element.matches("[data-widget]")) return false;
  const used = pieces.reduce((sum, { element }) => sum + heightOf(element) + 16, 0);
  const room = pieces[0].element.parentElement?.matches(".prose") ? HEIGHT : HEIGHT - 70;
  if (used <= LEAD_IN) return true;
  // A formula belongs with the sentence that leads to it.
  return used + heightOf(next.element) <= room * (next.element.matches(".equation, .math") ? STRETCH : 1);
}

/** @param {Piece[]} pieces */
function grouped(pieces) {
  /** @type {Piece[][]} */
  const groups = [[]];
  for (const piece of pieces) {
    const group = groups[groups.length - 1];
    if (piece.element.matches(BREAK)) groups.push([]);
    else if (!group.length || fits(group, piece)) group.push(piece);
    else {
      // A heading goes with what follows it, and so does a sentence that ends in a colon.
      const { element: last } = group[group.length - 1];
      const leadsIn =
        last.matches("p") && /:\s*$/.test(last.textContent ?? "") && fits(group.slice(-1), piece);
      const stranded = last.matches(HEADING) || leadsIn;
      groups.push([...(stranded ? group.splice(-1) : []), piece]);
    }
  }
  return groups.filter((group) => group.length);
}

/** @param {HTMLElement} main Laid out `WIDTH` wide, with every step showing. @returns {Slide[]} */
export function cut(main) {
  const open = all(main, "details[open]");
  for (const fold of open) fold.removeAttribute("open");
  const sections = all(main, ":scope > .prose > h2");
  const slides = grouped(all(main, ":scope > .prose > *").flatMap(piecesOf)).map((pieces) => {
    const [{ element: first, after }] = pieces;
    return {
      elements: pieces.map(({ element }) => element),
      faded: after && heightOf(after) + heightOf(first) < HEIGHT ? [after] : [],
      section: sections.findLast((heading) => reaches(heading, first)),
    };
  });
  for (const fold of open) fold.setAttribute("open", "");
  const title = all(main, ":scope > header");
  return title.length ? [{ elements: title, faded: [], section: undefined }, ...slides] : slides;
}

/** Leave only a slide's elements showing, inside the boxes that hold them; or, with none, undo that. @param {HTMLElement} main @param {Slide} [slide] */
export function isolate(main, slide) {
  for (const old of [main, ...all(main, "[data-on-slide]")]) delete old.dataset.onSlide;
  for (const element of slide ? [...slide.faded, ...slide.elements] : []) {
    element.dataset.onSlide = slide?.faded.includes(element) ? "faded" : "shown";
    for (let node = element; node !== main && node.parentElement; node = node.parentElement) {
      keepNumber(node);
      node.parentElement.dataset.onSlide = "around";
      for (const frame of all(node.parentElement, `:scope > :is(${FRAME})`)) frame.dataset.onSlide = "shown";
    }
  }
}

/** Hidden items are not counted, so one that shows must be told its number. @param {HTMLElement} item */
function keepNumber(item) {
  const list = item.parentElement;
  if (!(item instanceof HTMLLIElement && list instanceof HTMLOListElement) || list.reversed) return;
  item.value ||= list.start + [...list.children].indexOf(item);
  item.style.setProperty("--number", String(item.value));
}
