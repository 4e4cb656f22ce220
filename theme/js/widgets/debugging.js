/** What only an author sees, under `tiza serve`: what a widget prints, and the line at which it failed. */

import { element } from "../reading/elements.js";

const MAX_PRINTED = 20_000;

export function isPreview() {
  return document.querySelector('script[src="/.tiza/reload.js"]') !== null;
}

/** The innermost line of the author's own, as `py/widgets/wave.py:12`. @param {[string, number][]} frames */
export function authorsLine(frames) {
  const own = frames.findLast(([file]) => /^\/book\/py\/|\.(md|ipynb)$/.test(file));
  return own && `${own[0].replace(/^\/book\//, "")}:${own[1]}`;
}

/** Add to what is shown under a widget. @param {HTMLElement} view @param {string} text */
export function showPrinted(view, text) {
  const holder = /** @type {HTMLElement} */ (view.parentElement);
  const shown =
    holder.querySelector("[data-printed]") ??
    holder.appendChild(element("pre", { class: "widget-printed", "data-printed": "", tabindex: "0" }));
  shown.textContent = (shown.textContent + text).slice(-MAX_PRINTED);
  shown.scrollTop = shown.scrollHeight;
}
