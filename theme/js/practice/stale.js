/** Says when what a cell or an exercise shows came from other code than stands there now. */

import { element } from "../reading/elements.js";

/**
 * @param {HTMLElement} root
 * @param {HTMLElement} output The note goes before it.
 * @param {string} reason Empty if the output is current.
 */
export function flagStale(root, output, reason) {
  const note = root.querySelector("[data-stale-note]");
  if ((note?.textContent ?? "") === reason) return;
  note?.remove();
  root.toggleAttribute("data-stale", reason !== "");
  if (reason) output.before(element("p", { class: "stale-note", "data-stale-note": "" }, reason));
}
