/** Clicking, painting and sketching on a plot: by pointer, or by a cursor that the arrow keys move. */

import { within } from "../reading/elements.js";
import { ARROWS, follow, placeIn } from "./plots.js";

/** @param {import("./widget.js").Widget} widget @param {import("./readings.js").ReadAt} readAt */
export function watchPointers(widget, readAt) {
  const { view } = widget;
  /** By control: the cursor's column and row. @type {Map<string | undefined, number[]>} */
  const cursors = new Map();
  let [sent, stroking] = [0, false];

  /** @param {HTMLElement} surface @param {number[][]} path @param {boolean} begins */
  const send = (surface, path, begins) => {
    const { pointer: name, projection } = surface.dataset;
    // Each has an index of its own, so that no stretch of a stroke gives way to the next.
    widget.send({ type: "stroke", name, projection, path, begins, index: ++sent, flowing: true });
  };

  view.addEventListener("pointerdown", (press) => {
    const surface = within(press, "[data-pointer]");
    if (!surface || press.button !== 0) return;
    let last = placeIn(surface, press.clientX, press.clientY);
    const begin = () => send(surface, [last], true);
    const extend = (/** @type {PointerEvent} */ { clientX, clientY }) => {
      const next = placeIn(surface, clientX, clientY);
      send(surface, [last, next], false);
      last = next;
    };
    const ignore = () => {};
    if (!("strokes" in surface.dataset)) return follow(surface, press, ignore, begin);
    begin();
    follow(surface, press, extend, ignore);
  });

  /** Move the cursor, and give its place. @param {HTMLElement} surface @param {number[]} by */
  const moveCursor = (surface, by) => {
    const steps = (surface.dataset.steps ?? "").split(" ").map(Number);
    const before = cursors.get(surface.dataset.pointer) ?? steps.map((count) => Math.floor(count / 2));
    const cell = before.map((at, axis) => Math.max(0, Math.min(at + by[axis], steps[axis] - 1)));
    cursors.set(surface.dataset.pointer, cell);
    const place = cell.map((at, axis) => (at + 0.5) / steps[axis]);
    // On the view, whose own attributes no frame replaces.
    view.style.setProperty("--cursor-x", `${place[0] * 100}%`);
    view.style.setProperty("--cursor-y", `${place[1] * 100}%`);
    return place;
  };

  view.addEventListener("focusin", (event) => {
    const surface = within(event, "[data-pointer]");
    if (surface) moveCursor(surface, [0, 0]);
  });
  view.addEventListener("keydown", (event) => {
    const [surface, arrow] = [within(event, "[data-pointer]"), ARROWS[event.key]];
    const presses = event.key === "Enter" || event.key === " ";
    if (!surface || !(arrow || presses) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const [from, to] = [moveCursor(surface, [0, 0]), moveCursor(surface, arrow ?? [0, 0])];
    const draws = presses || (event.shiftKey && "strokes" in surface.dataset);
    if (draws) send(surface, [from, to], presses || !stroking);
    else readAt(surface, to);
    stroking = draws;
  });
}
