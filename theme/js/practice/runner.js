/** Runs the reader's code in an interpreter of its own, so that stopping it leaves the widgets alive. */

import { page, t } from "../page.js";
import { Python } from "../python/client.js";
import { element } from "../reading/elements.js";
import { loadCleaner, show, text } from "./output.js";

const TIME_LIMIT = 30;

export const python = new Python({ complete: true });
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
/** @type {Set<AbortController>} */
const jobs = new Set();

/** End the job that is running, and drop those that wait. */
export function stop() {
  if (jobs.size === 0) return;
  for (const job of jobs) job.abort();
  python.stop();
}

/**
 * Run `job` after those before it. It is always called, and is told if it was stopped while it waited.
 * @param {(stopped: AbortSignal) => Promise<void>} job
 */
export function enqueue(job) {
  const control = new AbortController();
  jobs.add(control);
  queue = queue
    .then(() => job(control.signal))
    .catch(reportError)
    .finally(() => jobs.delete(control));
}

/**
 * Send a request and show what it prints. Whatever goes wrong comes back as the reply's `failure`.
 * @param {Record<string, unknown>} request
 * @param {HTMLElement} output
 * @param {AbortSignal} stopped
 * @returns {Promise<any>}
 */
export async function execute(request, output, stopped) {
  /** @type {any} */
  let reply = { failure: { cause: "stopped" } };
  let started = false;
  const onStart = () => {
    started = true;
    output.replaceChildren();
  };
  const clean = await loadCleaner().catch(() => undefined);
  if (!clean) reply = { failure: { cause: "unavailable" } };
  else if (!stopped.aborted) {
    const options = {
      timeout: TIME_LIMIT * 1000,
      onStart,
      onEmit: (/** @type {any} */ part) => show(output, part, clean),
    };
    reply = await python
      .request({ ...request, folder: page().folder }, options)
      .catch(({ reason }) => ({ failure: { cause: reason } }));
  }
  if (!started) output.replaceChildren();
  if (reply.error) reply = { failure: { cause: "crashed", traceback: reply.error.message }, error: true };
  // WebAssembly never gives memory back.
  if (reply.error || reply.failure?.cause === "memory") python.stop();
  if (reply.failure) output.append(...explain(reply.failure));
  return reply;
}

/** @param {{cause: string, traceback?: string}} failure */
export function explain({ cause, traceback }) {
  /** @type {HTMLElement[]} */
  const parts = traceback ? [text("traceback", traceback)] : [];
  if (cause !== "exception") parts.push(element("p", { class: "outcome" }, sentence({ cause })));
  return parts;
}

/** @param {{cause: string, message?: string}} failure */
export function sentence({ cause, message }) {
  return cause === "exception" ? (message ?? "") : t(`failure.${cause}`, { seconds: TIME_LIMIT });
}
