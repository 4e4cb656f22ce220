/** Shows the parts that running code emits, as `tiza.handlers.console.settled` arranges them for the build. */

import { load } from "../load.js";
import { page } from "../page.js";
import { mount as animate } from "../reading/animations.js";
import { element } from "../reading/elements.js";

/** @typedef {{kind: string, text?: string, html?: string, id?: string, replaces?: boolean}} Part */
/** @typedef {typeof import("../entries/outputs.js").clean} Clean */

/** @type {Clean | undefined} */
let cleaner;

/** The function that makes emitted HTML safe to show. @returns {Promise<Clean>} */
export async function loadCleaner() {
  cleaner ??= /** @type {Clean} */ (await load(page().assets.outputs));
  return cleaner;
}

/** @param {string} kind @param {string} content */
export function text(kind, content) {
  return element("pre", { class: kind, tabindex: "0" }, content);
}

/** @param {HTMLElement} output @param {Part} part @param {Clean} clean */
export function show(output, part, clean) {
  if (part.kind === "clear") return output.replaceChildren();
  if (part.kind === "glue") return;
  const last = output.lastElementChild;
  if (part.text && !part.id && last?.className === part.kind && !last.hasAttribute("data-display"))
    return write(last, part.text);
  const shown = part.html ? drawn(part.kind, clean(part.html)) : write(text(part.kind, ""), part.text ?? "");
  if (part.id) shown.dataset.display = part.id;
  if (part.replaces)
    output.querySelector(`[data-display="${CSS.escape(part.id ?? "")}"]`)?.replaceWith(shown);
  else output.append(shown);
}

/** @param {string} kind @param {string} html */
function drawn(kind, html) {
  const box = element("div", { class: kind === "widget" ? "cell-widget" : "cell-figure" });
  box.innerHTML = html;
  if (kind === "html" && box.querySelector("table")) box.classList.add("table");
  if (kind !== "widget" && box.querySelector("table, .katex-display")) box.tabIndex = 0;
  animate(box);
  return box;
}

/**
 * A progress bar returns to the start of its line, and writes each state over the last.
 * @template {Element} Box
 * @param {Box} box @param {string} more
 */
function write(box, more) {
  if (more.includes("\r") || box.lastChild?.textContent?.endsWith("\r"))
    box.textContent = (box.textContent + more).replace(/^[^\n]*\r(?=[^\r\n])/gm, "");
  else box.append(more);
  return box;
}
