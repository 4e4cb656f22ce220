/** Starts the cells' interpreter ahead of the first click, once it is likely to be wanted and costs little. */

import { python } from "../practice/runner.js";
import { shared } from "./client.js";

const RUN = "[data-action=run]";
/** Milliseconds that a cell must stay in view, so that scrolling past it starts nothing. */
const DWELL = 500;

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export function mount(root, signal) {
  const buttons = [...root.querySelectorAll(RUN)];
  const warm = () => void (python.state === "idle" && !signal.aborted && python.start());
  for (const button of buttons) button.addEventListener("pointerenter", warm, { signal, once: true });

  // With widgets alive, the browser already has most of what the second interpreter needs.
  const inView = new Set();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  const consider = () => {
    clearTimeout(timer);
    if (inView.size > 0 && shared().state === "ready" && python.generation === 0)
      timer = setTimeout(warm, DWELL);
  };
  const observer = new IntersectionObserver((changes) => {
    for (const { target, isIntersecting } of changes) inView[isIntersecting ? "add" : "delete"](target);
    consider();
  });
  for (const button of buttons) observer.observe(button);
  shared().addEventListener("state", consider, { signal });
  signal.addEventListener("abort", () => observer.disconnect());
}
