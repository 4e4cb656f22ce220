/** Turns stacked, titled panels into tabs. */

import { all, element, REVEAL } from "./elements.js";

/** @param {HTMLElement} root */
export function mount(root) {
  for (const [number, group] of all(root, "[data-tabs]").entries()) {
    const panels = all(group, ":scope > .tab");
    const tabs = panels.map((panel, index) => {
      const id = `tiza-tab-${number}-${index}`;
      panel.id ||= `${id}-panel`;
      panel.role = "tabpanel";
      panel.tabIndex = 0;
      panel.setAttribute("aria-labelledby", id);
      const title = panel.querySelector(".tab-title")?.cloneNode(true).childNodes ?? [];
      return element("button", { id, type: "button", role: "tab", "aria-controls": panel.id }, ...title);
    });

    /** @param {number} chosen */
    const select = (chosen) => {
      for (const [index, tab] of tabs.entries()) {
        tab.ariaSelected = String(index === chosen);
        tab.tabIndex = index === chosen ? 0 : -1;
        panels[index].toggleAttribute("data-shown", index === chosen);
      }
    };

    for (const [index, tab] of tabs.entries()) {
      panels[index].addEventListener(REVEAL, () => select(index));
      tab.addEventListener("click", () => select(index));
      tab.addEventListener("keydown", (event) => {
        const wanted = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
        if (wanted === undefined || event.altKey) return;
        event.preventDefault();
        const chosen = (wanted + tabs.length) % tabs.length;
        select(chosen);
        tabs[chosen].focus();
      });
    }
    select(0);
    group.prepend(element("div", { role: "tablist" }, ...tabs));
    group.toggleAttribute("data-ready", true);
  }
}
