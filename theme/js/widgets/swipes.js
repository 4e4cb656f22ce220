/**
 * A browser moves a slider as soon as a finger lands on it, before it knows that the finger means to scroll.
 * This holds the change back until the touch turns out to be a tap or a sideways drag.
 */

import { within } from "../reading/elements.js";

/** Pixels sideways that make a touch a drag. */
const SLOP = 8;

/** @param {HTMLElement} view */
export function guardSwipes(view) {
  /** @type {{slider: HTMLInputElement, x: number, y: number, before: string, wanted?: string} | undefined} */
  let touch;
  let scrolls = false;
  const release = () => {
    const { slider, wanted } = touch ?? {};
    touch = undefined;
    if (!slider || wanted === undefined || scrolls) return;
    slider.value = wanted;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  };

  view.addEventListener("pointerdown", (event) => {
    const slider = /** @type {HTMLInputElement | null} */ (within(event, "input[type=range]"));
    const { clientX: x, clientY: y } = event;
    touch = slider && event.pointerType === "touch" ? { slider, x, y, before: slider.value } : undefined;
    scrolls = false;
  });
  const hold = (/** @type {Event} */ event) => {
    if (event.target !== touch?.slider) return;
    event.stopPropagation();
    touch.wanted = touch.slider.value;
    touch.slider.value = touch.before;
  };
  view.addEventListener("input", hold, { capture: true });
  view.addEventListener("pointermove", ({ clientX, clientY }) => {
    if (!touch || scrolls) return;
    const [across, down] = [Math.abs(clientX - touch.x), Math.abs(clientY - touch.y)];
    if (across > SLOP && across > down) release();
    else scrolls = down > SLOP;
  });
  view.addEventListener("pointercancel", () => {
    scrolls = true;
  });
  // These come even when the browser has taken the touch over to scroll.
  view.addEventListener("touchend", release);
  view.addEventListener("touchcancel", () => {
    touch = undefined;
  });
}
