/**
 * Chooses which parts of the runtime an interpreter loads, and when.
 *
 * @typedef {object} Runtime What `tiza.pyodide.pack` tells each page.
 * @property {Record<string, [string, number][]>} parts The address and size of each chunk of each part.
 * @property {string[]} lean The parts that start widgets.
 * @property {string[]} complete The parts that start readers' code with all of Python in place.
 * @property {string[]} uses All that the page's packages may need. Empty if it has none.
 * @property {{start: string[], uses: string[]} | null} gradual Less of those two, if Python can wait for the rest.
 * @property {Record<string, string>} env
 *
 * @typedef {object} Plan
 * @property {string[]} start
 * @property {string[]} uses What a request needs in place.
 * @property {string[]} [later] Given if a request is to wait for what it lacks: all that it may come to lack.
 */

/** Whether WebAssembly can be suspended until a promise settles. */
export const canWait = "Suspending" in WebAssembly;

/**
 * A widget's frame can be abandoned and computed again once a missing part is here. A reader's code cannot, nor can
 * a package's import: those wait in the middle, or else begin with everything.
 * @param {Runtime} runtime
 * @param {boolean} forReader
 * @returns {Plan}
 */
export function plan({ lean, complete, uses, gradual }, forReader) {
  if (!forReader && uses.length === 0) return { start: lean, uses };
  if (!canWait || !gradual) return { start: complete, uses };
  const later = [...complete.filter((part) => !gradual.start.includes(part)), ...uses];
  // A large package may build its own documentation from NumPy's as it is imported.
  const documented = forReader || gradual.uses.some((part) => part.startsWith("first-"));
  return { start: documented ? gradual.start : lean, uses: gradual.uses, later };
}

/**
 * The first parts of a start, up to NumPy, are all that Python needs to come up. They hold nothing of the book's.
 * @param {string[]} start
 */
export function base(start) {
  return start.slice(0, start.indexOf("numpy") + 1);
}

/**
 * Whether a change made for speed is on. Only the benchmark turns any off.
 * @param {Record<string, string>} env
 * @param {string} change Its name in `tiza/pyodide/changes.py`.
 */
export function uses(env, change) {
  return !env.TIZA_WITHOUT?.split(" ").includes(change);
}
