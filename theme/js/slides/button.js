/** Starts a presentation, by its button or by a slide's address. `entries/slides.js` loads only then. */

import { load } from "../load.js";
import { page } from "../page.js";
import { all } from "../reading/elements.js";
import { slideInAddress } from "./address.js";

/** @param {HTMLElement} root @param {AbortSignal} signal */
export function mount(root, signal) {
  const [button] = all(root, "[data-action=present]");
  if (!button) return;
  let presenting = false;

  const present = async () => {
    if (presenting) return;
    presenting = true;
    try {
      /** @type {typeof import("./show.js").present} */
      const show = await load(page().assets.slides);
      if (!signal.aborted) await show(root, signal);
    } finally {
      presenting = false;
    }
  };
  button.addEventListener("click", () => {
    // Only now, within the click, will the browser allow it. Where it refuses, the slides fill the window.
    document.documentElement.requestFullscreen?.().catch(() => {});
    present();
  });
  const follow = () => slideInAddress() && present();
  addEventListener("hashchange", follow, { signal });
  root.addEventListener("tiza:page", follow);
}
