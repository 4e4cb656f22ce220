/** Shows the values under the pointer, or at the point that the keys have reached. Python finds and words them. */

import { element, within } from "../reading/elements.js";
import { ARROWS, placeIn } from "./plots.js";

/** How many points an arrow key passes with Shift. */
const LONG_STEP = 10;
/** Pixels between a point and its box. */
const GAP = 12;

/** @typedef {(surface: HTMLElement, at: number[]) => void} ReadAt Reads out the values at a place. */

/** @param {import("./widget.js").Widget} widget @param {AbortSignal} signal @returns {ReadAt} */
export function watchReadings(widget, signal) {
  const { view } = widget;
  const ring = element("span", { class: "plot-ring", "aria-hidden": "true" });
  const box = element("div", { class: "plot-reading", "data-reading": "", "aria-hidden": "true" });
  /** @type {{surface: HTMLElement, asked: {at?: number[], step?: number[]}, spoken: boolean}[]} */
  let waiting = [];
  /** Where the keys go on from. @type {{surface: HTMLElement, cursor: number[]} | undefined} */
  let last;
  let [asking, timesHidden] = [false, 0];

  const hide = () => {
    waiting = [];
    timesHidden += 1;
    ring.remove();
    box.remove();
  };

  /** @param {HTMLElement} surface @param {{at: number[], html: string}} reading */
  const show = (surface, { at, html }) => {
    const holder = /** @type {HTMLElement} */ (view.parentElement);
    box.innerHTML = html;
    holder.append(ring, box);
    const [outer, area] = [holder.getBoundingClientRect(), surface.getBoundingClientRect()];
    const [x, y] = [area.x - outer.x + at[0] * area.width, area.y - outer.y + at[1] * area.height];
    const above = y - GAP - box.offsetHeight;
    const left = Math.max(0, Math.min(x - box.offsetWidth / 2, outer.width - box.offsetWidth));
    ring.style.translate = `${x}px ${y}px`;
    box.style.translate = `${left}px ${above < 0 ? y + GAP : above}px`;
  };

  /** @param {(typeof waiting)[number]} wanted Of places only the newest matters; every step does. */
  const ask = async (wanted) => {
    waiting = [...waiting.filter(({ asked }) => asked.step), wanted];
    if (asking) return;
    asking = true;
    for (let next = waiting.shift(); next; next = waiting.shift()) {
      const [{ surface, asked, spoken }, before] = [next, timesHidden];
      const cursor = last?.surface === surface ? last.cursor : undefined;
      const pixels = [surface.clientWidth, surface.clientHeight];
      const reading = await widget.read({ plot: surface.dataset.plot, pixels, cursor, ...asked });
      if (before !== timesHidden) continue;
      if (reading) {
        last = { surface, cursor: reading.cursor };
        show(surface, reading);
        if (spoken) widget.say(reading.spoken, 150);
      } else for (const shown of [ring, box]) shown.remove();
    }
    asking = false;
  };

  /** @param {PointerEvent} event */
  const pointAt = (event) => {
    const surface = within(event, ".plot-surface");
    if (!surface || event.buttons) return hide();
    ask({ surface, asked: { at: placeIn(surface, event.clientX, event.clientY) }, spoken: false });
  };
  view.addEventListener("pointermove", pointAt);
  view.addEventListener("pointerup", (event) => within(event, "[data-pointer]") || pointAt(event));
  view.addEventListener("pointerleave", (event) => event.pointerType === "touch" || hide());
  view.addEventListener("keydown", (event) => ["Escape", "Tab"].includes(event.key) && hide());
  addEventListener("pointerdown", hide, { signal });
  widget.addEventListener("input", hide);

  view.addEventListener("keydown", (event) => {
    const [surface, arrow] = [within(event, ".plot-surface:not([data-pointer])"), ARROWS[event.key]];
    if (!surface || !arrow || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const step = arrow.map((unit) => unit * (event.shiftKey ? LONG_STEP : 1));
    ask({ surface, asked: { step }, spoken: true });
  });
  return (surface, at) => ask({ surface, asked: { at }, spoken: true });
}
