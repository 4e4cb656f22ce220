/** Plays the animations in cells' outputs, which are a row of images with all but the first hidden. */

import { t } from "../page.js";
import { all, element } from "./elements.js";

/** Milliseconds. A screen shows no more than this. */
const SHORTEST_FRAME = 16;

/** @param {HTMLElement} root */
export function mount(root) {
  for (const animation of all(root, ".animation[data-interval]")) {
    const frames = /** @type {HTMLImageElement[]} */ (all(animation, "img"));
    if (frames.length > 1) addPlayer(animation, frames);
  }
}

/** @param {HTMLElement} animation @param {HTMLImageElement[]} frames */
function addPlayer(animation, frames) {
  const button = element("button", { type: "button", class: "button quiet" }, t("cell.play"));
  const range = {
    type: "range",
    min: "1",
    max: String(frames.length),
    value: "1",
    "aria-label": t("cell.frame"),
  };
  const slider = /** @type {HTMLInputElement} */ (element("input", range));
  const interval = Math.max(Number(animation.dataset.interval) || 0, SHORTEST_FRAME);
  let wanted = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  let inView = false;
  /** @type {ReturnType<typeof setInterval> | undefined} */
  let timer;

  const showFrame = () => {
    for (const [index, frame] of frames.entries()) frame.hidden = index + 1 !== slider.valueAsNumber;
  };
  const advance = () => {
    const next = slider.valueAsNumber % frames.length;
    if (!frames[next].complete) return;
    slider.valueAsNumber = next + 1;
    showFrame();
  };
  const update = () => {
    clearInterval(timer);
    if (wanted && inView) timer = setInterval(advance, interval);
    button.textContent = t(wanted ? "cell.pause" : "cell.play");
  };

  button.addEventListener("click", () => {
    wanted = !wanted;
    update();
  });
  slider.addEventListener("input", () => {
    wanted = false;
    update();
    showFrame();
  });
  new IntersectionObserver((entries) => {
    inView = entries.at(-1)?.isIntersecting ?? false;
    if (inView) for (const frame of frames) Object.assign(frame, { loading: "eager", alt: frames[0].alt });
    update();
  }).observe(animation);
  animation.append(element("div", { class: "animation-controls" }, button, slider));
}
