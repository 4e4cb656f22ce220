/** Brings a page's widgets to life. Python decides what they show; this forwards input and patches the page. */

import { all } from "../reading/elements.js";
import { keepInHistory, stateInHistory } from "./history.js";
import { watchInputs } from "./inputs.js";
import { watchPlayers } from "./player.js";
import { watchPlots } from "./plots.js";
import { watchPointers } from "./pointers.js";
import { watchReadings } from "./readings.js";
import { linkedState, offerLink } from "./share.js";
import { guardSwipes } from "./swipes.js";
import { savedState, watchTask } from "./task.js";
import { Widget } from "./widget.js";

/** @param {HTMLElement} root @param {AbortSignal} signal */
export function mount(root, signal) {
  const widgets = all(root, "[data-widget][data-options]").map((figure) => {
    if ("task" in figure.dataset) {
      const task = mountWidget(figure, signal, { start: savedState(figure) });
      watchTask(task, signal);
      return task;
    }
    const start = stateInHistory(figure) ?? { link: linkedState(figure), shared: true };
    const widget = mountWidget(figure, signal, { start });
    keepInHistory(widget, signal);
    offerLink(widget, root);
    return widget;
  });
  drawFirstFrames(widgets, signal);
}

/**
 * Make a figure answer the reader. It stays `static` until its first `refresh()`, or their first input.
 * @param {HTMLElement} figure @param {AbortSignal} signal @param {import("./widget.js").Settings} [settings]
 */
export function mountWidget(figure, signal, settings) {
  const widget = new Widget(figure, signal, settings);
  guardSwipes(widget.view);
  watchInputs(widget);
  watchPlots(widget);
  watchPointers(widget, watchReadings(widget, signal));
  watchPlayers(widget, signal);
  return widget;
}

/**
 * One at a time, so that a reader's input never waits behind a queue of figures out of sight.
 * @param {Widget[]} widgets @param {AbortSignal} signal
 */
async function drawFirstFrames(widgets, signal) {
  let available = true;
  for (const widget of widgets) {
    if (signal.aborted) return;
    if (!available) widget.waitForPython();
    else if (!widget.live) await widget.refresh();
    available &&= !widget.waitsForPython;
  }
}
