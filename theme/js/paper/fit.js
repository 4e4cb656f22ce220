// Runs in the document that becomes the PDF. Paper cannot scroll, so each table or formula that is wider than
// its place is made to fit. Left alone, Chromium would shrink the whole book instead.

(() => {
  const BOXES = ".table, .equation-body, .math, .cell-output > div, .output > div";
  /** Below this scale, a formula is first broken into lines at its operators. */
  const WRAP_BELOW = 0.8;

  /** @param {string} selector */
  const all = (selector) => /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector));

  /**
   * How much of its width there is room for.
   * @param {HTMLElement} box
   */
  function room(box) {
    if (box.clientWidth) return (box.clientWidth + 1) / box.scrollWidth;
    const widest = Math.max(...[...box.getClientRects()].map((line) => line.width));
    return widest > 0 ? (box.closest("p, li, dd, td, div")?.clientWidth || widest) / widest : 1;
  }

  /** @param {HTMLElement} box */
  function fit(box) {
    if (room(box) < (box.matches(".table") ? 1 : WRAP_BELOW)) box.classList.add("tight");
    // Text does not shrink quite in proportion, so it may take several tries.
    for (let tries = 0, zoom = 1; tries < 6 && room(box) < 1; tries++) {
      zoom *= 0.99 * room(box);
      for (const part of box.children) /** @type {HTMLElement} */ (part).style.zoom = String(zoom);
    }
  }

  // Laying the page out now makes its fonts load before the load event.
  const page = document.querySelector("main")?.clientWidth ?? 0;
  addEventListener("load", () => {
    for (const box of all(BOXES)) fit(box);
    // Whatever else sticks out, such as the author's own HTML, shrinks whole.
    for (const block of all(".prose > *")) {
      if (block.scrollWidth > page + 8) block.style.zoom = String(page / block.scrollWidth);
    }
  });
})();
