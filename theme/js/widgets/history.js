/** Keeps a widget's state in the page's entry of the browser's history, so that Back and a reload find it. */

/** Milliseconds of quiet before it is written, since browsers limit how often an entry may change. */
const QUIET = 350;

/** @param {HTMLElement} figure @returns {import("./widget.js").Snapshot | undefined} */
export function stateInHistory(figure) {
  return history.state?.widgets?.[figure.id];
}

/** @param {import("./widget.js").Widget} widget @param {AbortSignal} signal */
export function keepInHistory(widget, signal) {
  const { pathname } = location;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  // Input made before the page's script arrived has set the widget to work already.
  let used = widget.busy || stateInHistory(widget.figure) !== undefined;
  let written = 0;
  const write = () => {
    clearTimeout(timer);
    const snapshot = widget.snapshot();
    if (!used || !snapshot || signal.aborted || location.pathname !== pathname) return;
    if (JSON.stringify(snapshot) === JSON.stringify(stateInHistory(widget.figure))) return;
    const widgets = { ...history.state?.widgets, [widget.figure.id]: snapshot };
    history.replaceState({ ...history.state, widgets }, "");
    written = performance.now();
  };
  const changed = () => {
    clearTimeout(timer);
    if (performance.now() - written > 3 * QUIET) write();
    else timer = setTimeout(write, QUIET);
  };
  widget.addEventListener("input", () => {
    used = true;
    changed();
  });
  widget.addEventListener("frame", changed);
  // Whatever may leave the page; and a move within it, which makes another entry.
  for (const type of ["click", "beforeunload", "pagehide", "hashchange"]) {
    addEventListener(type, (event) => isInside(event, widget.view) || write(), { signal, capture: true });
  }
}

/** @param {Event} event @param {HTMLElement} view */
const isInside = (event, view) => event.target instanceof Node && view.contains(event.target);
