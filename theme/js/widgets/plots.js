/** Moving points and turning views, by pointer and by keyboard. Places are fractions of the figure. */

import { t } from "../page.js";
import { all, within } from "../reading/elements.js";
import { indexOf } from "./inputs.js";

/** @typedef {import("./widget.js").Widget} Widget */

/** Pixels that a press may wander and still be a tap. */
const SLOP = 3;
/** @type {Record<string, number[]>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const NUDGE = 0.01;
const TURN = 0.02;
const LONG_STEP = 5;

/** @param {HTMLElement} handle */
function centre(handle) {
  const { x, y, width, height } = handle.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

/** Handles overlap when points are close, and the reader means the nearest. @param {HTMLElement} area @param {PointerEvent} event */
function nearest(area, { clientX, clientY }) {
  const distance = (/** @type {HTMLElement} */ handle) => {
    const [x, y] = centre(handle);
    return Math.hypot(x - clientX, y - clientY);
  };
  return all(area, "[data-point]").reduce((best, next) => (distance(next) < distance(best) ? next : best));
}

/** @param {HTMLElement} handle */
const pointOf = (handle) => ({
  name: handle.dataset.for,
  index: indexOf(handle),
  projection: handle.parentElement?.dataset.projection,
  flowing: true,
});

/** Until Python answers, a handle at least follows the reader. @param {HTMLElement} handle @param {number[]} at */
function echo(handle, at) {
  [handle.style.left, handle.style.top] = at.map((fraction) => `clamp(0%, ${fraction * 100}%, 100%)`);
}

/** @param {HTMLElement} area @param {number} x @param {number} y */
export function placeIn(area, x, y) {
  const box = area.getBoundingClientRect();
  return [(x - box.x) / box.width, (y - box.y) / box.height];
}

/**
 * Follow one press until it ends.
 * @param {HTMLElement} area @param {PointerEvent} press @param {(event: PointerEvent) => void} onDrag @param {() => void} onTap
 */
export function follow(area, press, onDrag, onTap) {
  const over = new AbortController();
  /** @param {"pointermove" | "pointerup" | "lostpointercapture"} type @param {(event: PointerEvent) => void} answer */
  const on = (type, answer) =>
    area.addEventListener(type, (event) => event.pointerId === press.pointerId && answer(event), {
      signal: over.signal,
    });
  let dragged = false;
  area.setPointerCapture(press.pointerId);
  on("pointermove", (event) => {
    dragged ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > SLOP;
    if (dragged) onDrag(event);
  });
  on("pointerup", () => dragged || onTap());
  on("lostpointercapture", (event) => event.target === area && over.abort());
}

/** @param {Widget} widget */
export function watchPlots(widget) {
  const { view } = widget;
  /** A tap on a point, then a tap on a place, moves it without dragging. */
  const disarm = () => {
    const [armed] = all(view, "[data-point][data-on]");
    if (armed) delete armed.dataset.on;
    return /** @type {HTMLElement | undefined} */ (armed);
  };

  /** @param {HTMLElement} handle @param {ReturnType<typeof pointOf>} point @param {number[]} at */
  const move = (handle, point, at) => {
    if (!widget.live) echo(handle, at);
    widget.send({ type: "move", ...point, at });
  };

  view.addEventListener("mousedown", (event) => within(event, "[data-point]") && event.preventDefault());
  view.addEventListener("pointerdown", (press) => {
    const [area, armed] = [within(press, ".plot-area"), disarm()];
    if (!area || press.button !== 0) return;
    if (within(press, "[data-point]")) {
      const handle = nearest(area, press);
      const [point, [x, y]] = [pointOf(handle), centre(handle)];
      handle.focus({ preventScroll: true, focusVisible: false });
      const drag = (/** @type {PointerEvent} */ { clientX, clientY }) =>
        move(handle, point, placeIn(area, x + clientX - press.clientX, y + clientY - press.clientY));
      return follow(area, press, drag, () => {
        if (handle.toggleAttribute("data-on", handle !== armed)) widget.say(t("widget.armed"), 0);
      });
    }
    if (!armed && !area.dataset.camera) return;
    // This press moves the armed point, and does nothing else to the plot.
    if (armed) press.stopImmediatePropagation();
    let last = press;
    const turn = (/** @type {PointerEvent} */ event) => {
      const by = [event.clientX - last.clientX, event.clientY - last.clientY].map(
        (d) => d / area.clientWidth,
      );
      if (area.dataset.camera) widget.send({ type: "turn", name: area.dataset.camera, by, flowing: true });
      last = event;
    };
    follow(area, press, turn, () => {
      if (armed && area.contains(armed))
        move(armed, pointOf(armed), placeIn(area, press.clientX, press.clientY));
    });
  });

  view.addEventListener("keydown", (event) => {
    if (event.key === "Escape" || event.key === "Tab") disarm();
    const [target, arrow] = [within(event, "[data-point], [data-camera]"), ARROWS[event.key]];
    if (!target || !arrow || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const name = target.dataset.camera;
    const by = arrow.map((unit) => unit * (name ? TURN : NUDGE) * (event.shiftKey ? LONG_STEP : 1));
    widget.send(name ? { type: "turn", name, by, flowing: true } : { type: "nudge", ...pointOf(target), by });
  });

  view.addEventListener("click", (event) => {
    const { turn, for: name } = within(event, "[data-turn]")?.dataset ?? {};
    if (turn) widget.send({ type: "turn", name, by: turn.split(" ").map(Number), flowing: true });
  });
}
