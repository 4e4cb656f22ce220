/** The widgets that `ipywidgets.interact` leaves in a cell's output. Their functions live in the cells' Python. */

import { page } from "../page.js";
import { PythonError } from "../python/client.js";
import { all } from "../reading/elements.js";
import { mountWidget } from "../widgets/index.js";
import { loadCleaner } from "./output.js";
import { enqueue, python } from "./runner.js";

/** @type {WeakSet<Element>} */
const mounted = new WeakSet();

/**
 * @param {HTMLElement} output
 * @param {(stopped: AbortSignal) => Promise<string>} prepare Runs the cell if need be. Gives why it could not.
 * @param {AbortSignal} signal
 */
export function mountInteractions(output, prepare, signal) {
  /** @param {Record<string, unknown>} request @param {object} options @param {AbortSignal} stopped */
  const frame = async (request, options, stopped) => {
    const clean = await loadCleaner().catch(() => Promise.reject(new PythonError("unavailable")));
    const message = await prepare(stopped);
    if (message) return { error: { message, frames: [] } };
    const reply = await python.request({ ...request, folder: page().folder }, options);
    return reply.html ? { ...reply, html: clean(reply.html) } : reply;
  };
  /** @type {import("../widgets/widget.js").Settings["python"]} */
  const queued = {
    get state() {
      return python.state;
    },
    addEventListener: python.addEventListener.bind(python),
    request: (request, options = {}) =>
      new Promise((resolve, reject) =>
        enqueue((stopped) => frame(request, options, stopped).then(resolve, reject)),
      ),
  };
  for (const figure of all(output, "[data-interact]").filter((each) => !mounted.has(each))) {
    mounted.add(figure);
    // A form keeps its radio buttons apart from another widget's. Cleaned HTML has none.
    const [view] = all(figure, "[data-view]");
    const form = Object.assign(document.createElement("form"), { method: "dialog", autocomplete: "off" });
    view.replaceWith(form);
    form.append(view);
    mountWidget(figure, signal, { python: queued, request: { op: "interact" } });
    for (const type of ["pointerenter", "focusin"])
      figure.addEventListener(type, () => python.start(), { once: true });
  }
}
