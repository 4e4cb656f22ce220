/** Forwards what the reader does with a widget's form controls and buttons. */

import { all, within } from "../reading/elements.js";
import { abbreviate, handOver } from "./uploads.js";

/** @typedef {import("./widget.js").Widget} Widget */

/** @param {HTMLElement} source */
export const indexOf = (source) => Number(source.dataset.index ?? 0);

/** Until Python answers, a slider at least shows where it is. @param {HTMLInputElement} slider */
function echo(slider) {
  const { min, max, value } = slider;
  slider.style.setProperty("--filled", String((+value - +min) / (+max - +min)));
  const text = slider.matches(".log, .control-range > *") ? "…" : value.replace("-", "−");
  slider.ariaValueText = text;
  slider.parentElement?.querySelector(".control-value")?.replaceChildren(text);
}

/** @param {HTMLInputElement} field */
function wasChanged(field) {
  if (field.type === "radio") return field.checked && !field.defaultChecked;
  const holder = document.createElement("template");
  holder.innerHTML = field.outerHTML;
  const fresh = /** @type {HTMLInputElement} */ (holder.content.firstChild);
  // Serialising drops a line end that opens a text area.
  return fresh.value.trimStart() !== field.value.trimStart() || fresh.checked !== field.checked;
}

/** @param {Widget} widget */
export function watchInputs(widget) {
  const { view } = widget;
  view.addEventListener("input", (event) => {
    const field = /** @type {HTMLInputElement} */ (event.target);
    const { name, type, value, checked } = field;
    if (type === "textarea") return handOver(widget, field, new Blob([value]));
    if (type === "file") return field.files?.[0] && handOver(widget, field, field.files[0]);
    if (type === "range" && !widget.live) echo(field);
    const flowing = type === "range" || type === "text";
    widget.send({ type: "set", name, index: indexOf(field), value, checked, flowing });
  });

  view.addEventListener("beforeinput", (event) => abbreviate(widget, event));

  view.addEventListener("click", (event) => {
    const button = within(event, "[data-method], [data-action][data-for]");
    if (!button || button.ariaDisabled) return;
    // The first click of a double click removes a row, and brings the next row's button under the pointer.
    if (event.detail > 1 && button.dataset.action === "remove-row") return;
    const { method, action = "", for: name } = button.dataset;
    widget.send(method ? { type: "action", name: method } : { type: action, name, index: indexOf(button) });
  });

  // The page can be used before its script has arrived.
  for (const field of all(view, "input, select, textarea")) {
    if (wasChanged(/** @type {HTMLInputElement} */ (field)))
      field.dispatchEvent(new Event("input", { bubbles: true }));
  }

  // Enter would submit the form, which a sandboxed frame reports as an error.
  view.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && within(event, "input:not([type=file])")) event.preventDefault();
  });
}
