/** A derivation, revealed a line at a time. */

import { all, REVEAL, within } from "./elements.js";

/** @param {HTMLElement} root */
export function mount(root) {
  for (const derivation of all(root, "[data-derivation]")) {
    const steps = all(derivation, ":scope > .derivation-steps > li");
    const [controls] = all(derivation, ":scope > .derivation-controls");
    if (!controls) continue;
    const [count] = all(controls, ".derivation-count");
    let shown = 1;

    /** @param {HTMLElement} button How many steps it would leave showing. */
    const outcome = (button) => {
      const wanted = { previous: shown - 1, next: shown + 1, all: steps.length }[button.dataset.step ?? ""];
      return Math.max(1, Math.min(wanted ?? 1, steps.length));
    };
    /** @param {number} number */
    const show = (number) => {
      shown = number;
      for (const [index, step] of steps.entries()) {
        step.toggleAttribute("data-shown", index < shown);
        step.toggleAttribute("data-current", index === shown - 1);
      }
      // Unlike `disabled`, this leaves the focus on a button that has just run out.
      for (const button of all(controls, "[data-step]"))
        button.ariaDisabled = String(outcome(button) === shown);
      const format = count.dataset.format ?? "";
      count.textContent = format.replace("{step}", `${shown}`).replace("{count}", `${steps.length}`);
    };

    controls.addEventListener("click", (event) => {
      const button = within(event, "[data-step]");
      if (!button) return;
      show(outcome(button));
      if (button.dataset.step === "all") return;
      controls.scrollIntoView({ block: "nearest" });
      steps[shown - 1].scrollIntoView({ block: "nearest" });
    });
    for (const [index, step] of steps.entries()) {
      step.addEventListener(REVEAL, () => show(Math.max(shown, index + 1)));
    }
    show(1);
  }
}
