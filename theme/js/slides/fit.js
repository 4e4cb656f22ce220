/** Makes what is on a slide as large as the screen allows. */

import { all } from "../reading/elements.js";
import { WIDTH } from "./deck.js";

/** The widths to lay a slide out at. Text gets shorter as it widens, and a plot as it narrows. */
const WIDTHS = [360, 480, 600, 700, WIDTH, 940, 1060, 1180, 1320, 1480];
/** A widget is made for a tall page. On a wide screen its caption, or all but its plot, may go to one side. */
const WIDGET_LAYOUTS = ["caption-aside", "controls-aside", ""];
/** Below this share of its usual size, text could not be read from a seat, and the slide scrolls instead. */
const SMALLEST = 0.55;
const SCROLLERS = ":is(pre, .equation-body, .table):is([data-on-slide], [data-on-slide=shown] *)";

/**
 * @param {HTMLElement} main
 * @param {DOMRect} stage The room that there is.
 * @param {boolean} settled Someone is working in the slide: keep its layout, unless it has grown a great deal.
 */
export function fit(main, stage, settled) {
  const usual = Math.max(stage.width / WIDTH, Math.min(1, stage.width / WIDTHS[0]));
  const scaleAt = (/** @type {number} */ width) => {
    main.style.width = `${width}px`;
    return Math.min(usual, stage.width / Math.max(width, main.scrollWidth), stage.height / main.offsetHeight);
  };
  const clipped = () => all(main, SCROLLERS).some((box) => box.scrollWidth > box.clientWidth + 2);

  const layouts =
    main.querySelector("[data-widget][data-on-slide]") && stage.width > stage.height ? WIDGET_LAYOUTS : [""];
  const trials = WIDTHS.flatMap((width) =>
    layouts
      .filter((layout) => !layout || width >= WIDTH)
      .map((layout) => /** @type {const} */ ([layout, width])),
  );

  const { scrollTop, offsetWidth } = main;
  main.style.maxHeight = "";
  const before = Number(main.style.getPropertyValue("--slide-scale"));
  let best = {
    layout: main.dataset.layout,
    width: offsetWidth,
    scale: settled ? Math.min(before, scaleAt(offsetWidth)) : 0,
    worth: 0,
  };
  if (!settled || best.scale < before * 0.8) {
    for (const [layout, width] of trials) {
      main.dataset.layout = layout;
      const scale = scaleAt(width);
      const worth = clipped() ? scale * 0.6 : scale;
      // Of two layouts with type as large, the wider one fills the screen better.
      if (worth >= best.worth * 0.96) best = { layout, width, scale, worth: Math.max(worth, best.worth) };
    }
  }
  const scale = Math.max(best.scale, Math.min(stage.width / best.width, SMALLEST * Math.min(1, usual)));
  main.dataset.layout = best.layout;
  main.style.width = `${best.width}px`;
  main.style.setProperty("--slide-scale", String(scale));
  if (scale > best.scale) main.style.maxHeight = `${stage.height / scale}px`;
  main.toggleAttribute("data-scrolls", scale > best.scale);
  main.scrollTop = settled ? scrollTop : 0;
}
