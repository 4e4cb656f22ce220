/** Puts a video's player in the page when the reader asks. Until then its site is not contacted. */

import { element, within } from "./elements.js";

/** @param {HTMLElement} root */
export function mount(root) {
  root.addEventListener("click", (event) => {
    const link = within(event, "a[data-player]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const player = element("iframe", {
      src: link.dataset.player ?? "",
      title: link.querySelector(".video-title")?.textContent ?? "",
      allow: "autoplay; encrypted-media; fullscreen; picture-in-picture",
      // YouTube refuses to play for a page that does not name its site.
      referrerpolicy: "strict-origin-when-cross-origin",
    });
    link.replaceWith(player);
    player.focus();
  });
}
