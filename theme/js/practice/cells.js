/** A page's code cells, which share a namespace. */

import { t } from "../page.js";
import { Saved } from "../progress/store.js";
import { mountCode, setState } from "./code.js";
import { onAction, one, say } from "./dom.js";
import { mountInteractions } from "./interact.js";
import { enqueue, execute, python, sentence, stop } from "./runner.js";
import { flagStale } from "./stale.js";

/** @typedef {{root: HTMLElement, output: HTMLElement, code: () => string}} Cell */

const SPOKEN = 200;

/** @param {HTMLElement[]} roots @param {AbortSignal} signal */
export function mountCells(roots, signal) {
  /** The code that each cell last ran to its end, in the namespace as it now is. @type {Map<Cell, string>} */
  const ran = new Map();
  /** The interpreter's generation in which this page's namespace was made. */
  let generation = -1;

  /** The code that gave each output: that of all the page's cells at the time. @type {Map<Cell, string[]>} */
  const outputOf = new Map();
  const published = roots.map(
    (root) => root.querySelector("[data-source]")?.getAttribute("data-source") ?? "",
  );

  const flagOutputs = () => {
    const now = cells.map((cell) => cell.code());
    for (const [index, cell] of cells.entries()) {
      const then = outputOf.get(cell) ?? published;
      const first = now.findIndex((code, at) => code !== then[at] && !("skip" in cells[at].root.dataset));
      const reason =
        now[index] !== then[index] ? "cell.stale" : first >= 0 && first < index && "cell.stale-above";
      flagStale(cell.root, cell.output, reason && cell.output.firstChild ? t(reason) : "");
    }
  };

  /**
   * Run code in the cell's place.
   * @param {Cell} cell @param {string} code @param {HTMLElement} output @param {AbortSignal} stopped
   */
  const evaluate = async (cell, code, output, stopped) => {
    const reset = generation !== python.generation;
    generation = python.generation;
    // Cells below were run with what this one gave before the edit.
    if (ran.has(cell) && ran.get(cell) !== code)
      for (const later of cells.slice(cells.indexOf(cell))) ran.delete(later);
    const { number, before, muted } = cell.root.dataset;
    const request = { op: "cell", code, number: Number(number), reset, before, muted: muted?.split(" ") };
    const { failure } = await execute(request, output, stopped);
    if (failure && !(failure.traceback && "raises" in cell.root.dataset)) return failure;
    ran.set(cell, code);
    return undefined;
  };

  /** @param {Cell} cell @param {AbortSignal} stopped */
  const runOne = async (cell, stopped) => {
    const code = cell.code();
    setState(cell.root, "running");
    const sources = cells.map((each) => ran.get(each) ?? each.code()).with(cells.indexOf(cell), code);
    const failure = await evaluate(cell, code, cell.output, stopped);
    outputOf.set(cell, sources);
    flagOutputs();
    mountWidgets(cell);
    setState(cell.root, "done");
    return failure;
  };

  /**
   * Run the cells above that have not run as they stand. Gives why one could not, or "".
   * @param {Cell} cell @param {AbortSignal} stopped
   */
  const catchUp = async (cell, stopped) => {
    if (generation !== python.generation) ran.clear();
    for (const earlier of cells.slice(0, cells.indexOf(cell))) {
      if (ran.get(earlier) === earlier.code() || "skip" in earlier.root.dataset) continue;
      const failure = await runOne(earlier, stopped);
      if (failure)
        return t("cell.earlier", { number: earlier.root.dataset.number ?? "", reason: sentence(failure) });
    }
    return "";
  };

  /** A widget in an output needs the code that made it to have run, but not to be drawn again. @param {Cell} cell */
  const mountWidgets = (cell) => {
    const prepare = async (/** @type {AbortSignal} */ stopped) => {
      const code = (outputOf.get(cell) ?? published)[cells.indexOf(cell)];
      if (generation === python.generation && ran.get(cell) === code) return "";
      const reason = await catchUp(cell, stopped);
      const failure = !reason && (await evaluate(cell, code, document.createElement("div"), stopped));
      return failure ? sentence(failure) : reason;
    };
    mountInteractions(cell.output, prepare, signal);
  };

  /** @param {Cell} cell */
  const run = (cell) => {
    if (cell.root.dataset.state === "running") return;
    const status = one(cell.root, "[data-status]");
    const spoken = one(cell.root, "[data-spoken]");
    setState(cell.root, "running");
    say(status, "");
    enqueue(async (stopped) => {
      const reason = await catchUp(cell, stopped);
      if (reason) {
        setState(cell.root, "done");
        say(status, reason, "warn");
        return;
      }
      const failure = await runOne(cell, stopped);
      say(
        spoken,
        failure ? sentence(failure) : `${t("cell.done")} ${cell.output.textContent.slice(0, SPOKEN)}`,
      );
    });
  };

  const cells = roots.map((root) => {
    const output = one(root, "[data-output]");
    const built = [...output.childNodes];
    const onRun = () => run(cell);
    const onReset = () => {
      // What the edit defined or overwrote goes with it.
      generation = -1;
      output.replaceChildren(...built);
      outputOf.delete(cell);
      say(one(root, "[data-status]"), "");
      setState(root, "static");
    };
    const handlers = { onRun, onReset, onChange: flagOutputs, onEdit: () => python.start() };
    /** @type {Cell} */
    const cell = { root, output, code: mountCode(root, new Saved(root.id), handlers, signal) };
    onAction(root, signal, { run: onRun, stop });
    return cell;
  });
  cells.forEach(mountWidgets);
}
