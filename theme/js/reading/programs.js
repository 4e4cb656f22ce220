/** Runs an output that is a program, such as a map, once the reader asks. Its frame cannot reach the page. */

import { element, within } from "./elements.js";

/** @param {HTMLElement} root @param {AbortSignal} signal */
export function mount(root, signal) {
  const open = (/** @type {Event} */ event) => {
    const button = within(event, "button[data-program]");
    if (!button) return;
    const settings = { class: "cell-program", sandbox: "allow-scripts", title: button.textContent };
    const bytes = Uint8Array.from(atob(button.dataset.program ?? ""), (sign) => sign.charCodeAt(0));
    const frame = element("iframe", { ...settings, srcdoc: new TextDecoder().decode(bytes) });
    button.replaceWith(frame);
    frame.focus();
  };
  root.addEventListener("click", open, { signal });
}
