/** A list that the reader puts in order: by dragging, with each item's buttons, or with the arrow keys on them. */

import { t } from "../page.js";
import { all, within } from "../reading/elements.js";
import { one } from "./dom.js";
import { plainText } from "./plain.js";

/** @type {Record<string, string>} */
const ARROWS = { ArrowUp: "up", ArrowDown: "down", ArrowLeft: "outdent", ArrowRight: "indent" };
/** Pixels of sideways dragging for each level of indentation. */
const INDENT_WIDTH = 28;

const levelOf = (/** @type {HTMLElement} */ step) => Number(step.dataset.indent ?? 0);
const isOmitted = (/** @type {HTMLElement} */ step) => step.hasAttribute("data-omitted");

/** @param {HTMLElement} step @param {boolean} omitted */
function omit(step, omitted) {
  step.toggleAttribute("data-omitted", omitted);
  step.querySelector("[data-move=omit]")?.setAttribute("aria-pressed", String(omitted));
}

/** @param {HTMLElement} root @param {AbortSignal} signal @returns {import("../marking/marker.js").Control} */
export function sortableList(root, signal) {
  const list = one(root, ".order");
  const steps = () => all(list, ":scope > li");
  const kept = () => steps().filter((step) => !isOmitted(step));
  const keyOf = (/** @type {HTMLElement} */ step) => step.dataset.step ?? "";
  const dealt = steps();
  let locked = false;

  /** @param {HTMLElement} step @param {number} level */
  const indent = (step, level) => {
    step.dataset.indent = String(Math.max(0, Math.min(level, Number(list.dataset.depth))));
    step.style.setProperty("--indent", step.dataset.indent);
  };
  /** The neighbour is what moves, since an element that leaves its place loses the focus and the pointer. @type {Record<string, (step: HTMLElement) => void>} */
  const moves = {
    up: (step) => step.after(...(step.previousElementSibling ? [step.previousElementSibling] : [])),
    down: (step) => step.before(...(step.nextElementSibling ? [step.nextElementSibling] : [])),
    indent: (step) => indent(step, levelOf(step) + 1),
    outdent: (step) => indent(step, levelOf(step) - 1),
    omit: (step) => omit(step, !isOmitted(step)),
  };
  /** @param {HTMLElement} step */
  const moved = (step) => {
    const words = [t("order.moved", { position: kept().indexOf(step) + 1, total: kept().length })];
    if (Number(list.dataset.depth)) words.push(t("order.indented", { level: levelOf(step) }));
    one(root, "[data-moved]").textContent = isOmitted(step) ? "" : words.join(". ");
    list.dispatchEvent(new Event("input", { bubbles: true }));
  };
  /** @param {Event} event @param {string | null | undefined} name */
  const move = (event, name) => {
    const step = /** @type {HTMLElement | null} */ (within(event, "[data-step]"));
    if (locked || !step || !name || !within(event, "[data-move]")) return;
    event.preventDefault();
    moves[name](step);
    moved(step);
  };

  /** @param {PointerEvent} start */
  const drag = (start) => {
    // A finger elsewhere than on the grip scrolls the page.
    const handle = start.pointerType === "mouse" ? "[data-step]" : ".order-grip";
    if (locked || start.button !== 0 || !within(start, handle) || within(start, "button, a")) return;
    const step = /** @type {HTMLElement} */ (within(start, "[data-step]"));
    const [level, position] = [levelOf(step), steps().indexOf(step)];
    const dragging = new AbortController();
    const middle = (/** @type {Element | null} */ other) => {
      const box = other?.getBoundingClientRect();
      return box ? box.top + box.height / 2 : Number.NaN;
    };
    const follow = (/** @type {PointerEvent} */ { clientX, clientY }) => {
      while (clientY <= middle(step.previousElementSibling)) moves.up(step);
      while (clientY >= middle(step.nextElementSibling)) moves.down(step);
      indent(step, level + Math.trunc((clientX - start.clientX) / INDENT_WIDTH));
    };
    const drop = () => {
      dragging.abort();
      step.removeAttribute("data-dragged");
      if (level !== levelOf(step) || position !== steps().indexOf(step)) moved(step);
    };
    start.preventDefault();
    step.setPointerCapture(start.pointerId);
    step.toggleAttribute("data-dragged", true);
    step.addEventListener("pointermove", follow, dragging);
    for (const end of ["pointerup", "pointercancel"]) step.addEventListener(end, drop, dragging);
  };
  list.addEventListener("pointerdown", drag, { signal });
  list.addEventListener("keydown", (event) => move(event, ARROWS[event.key]), { signal });
  list.addEventListener(
    "click",
    (event) => move(event, within(event, "[data-move]")?.getAttribute("data-move")),
    {
      signal,
    },
  );

  return {
    read: () => ({
      chosen: kept().map(keyOf),
      typed: Object.fromEntries(
        kept().flatMap((step) => (levelOf(step) ? [[keyOf(step), `${levelOf(step)}`]] : [])),
      ),
    }),
    show({ chosen = [], typed = {} }, marked) {
      locked = marked?.result === "right";
      list.toggleAttribute("data-locked", locked);
      const placed = chosen.flatMap((key) => dealt.find((step) => keyOf(step) === key) ?? []);
      if (placed.length === 0 || kept().map(keyOf).join() !== chosen.join()) {
        list.append(...placed, ...dealt.filter((step) => !placed.includes(step)));
      }
      for (const step of dealt) {
        omit(step, placed.length > 0 && !placed.includes(step));
        indent(step, Number(typed[keyOf(step)]) || 0);
      }
    },
    said: () =>
      kept()
        .map((step) => plainText(one(step, ".order-text")))
        .join("; "),
  };
}
