/** The page's side of Python: starts a worker, feeds it the runtime, and passes requests to it. */

import { page } from "../page.js";
import { hideProgress, showProgress } from "./indicator.js";
import { forget, keep, recall } from "./kept.js";
import { base, plan, uses } from "./plan.js";
import { Supplier } from "./supplier.js";

/** How long a start may go with no sign of life from the network or the worker, in milliseconds. */
const STALL = 60_000;

/**
 * Why a request has no reply. `unavailable`: Python, or a part of it, did not load. `stopped`: by `stop()`.
 * `timeout`: the request outran its limit. `crashed`: the interpreter died.
 * @typedef {"unavailable" | "stopped" | "timeout" | "crashed"} Reason
 *
 * @typedef {object} RequestOptions
 * @property {(message: any) => void} [onEmit] Takes what Python emits before its reply.
 * @property {() => void} [onStart] Called when the wait for Python is over and the request runs.
 * @property {number} [timeout] Milliseconds of running, after which the worker is ended. No limit by default.
 *
 * @typedef {RequestOptions & {request: object, resolve: (reply: any) => void, reject: (error: Error) => void}} Pending
 */

export class PythonError extends Error {
  /**
   * @param {Reason} reason
   * @param {string} [detail]
   */
  constructor(reason, detail) {
    super(detail ?? reason);
    this.reason = reason;
  }
}

/** One interpreter. It fires `state` whenever `state` changes. */
export class Python extends EventTarget {
  /** @type {"idle" | "starting" | "ready" | "failed"} */
  state = "idle";
  /** Grows each time a worker ends: what Python held in an earlier generation is gone. */
  generation = 0;

  #complete;
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Promise<Worker> | undefined} */
  #launched;
  #life = new AbortController();
  /** @type {Map<number, Pending>} */
  #pending = new Map();
  /** @type {Map<string, Uint8Array>} */
  #files = new Map();
  /** @type {Record<string, [string, number][]>} Grows as requests come from pages with packages of their own. */
  #parts = {};
  /** @type {Set<string>} The handlers that have had a language's phrases. */
  #told = new Set();
  #edition = "";
  /** The key of the snapshot that the worker is starting from, if any. */
  #restoring = "";
  /** Once a snapshot has failed, this interpreter starts without one. */
  #trustsKept = true;
  #requests = 0;
  #loading = false;
  #running = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #stall;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #limit;

  /**
   * @param {{complete?: boolean}} [options] With `complete`, no request is ever run twice: see `plan.js`.
   * Without it, a request that imports something not yet loaded is repeated once that has arrived.
   */
  constructor({ complete = false } = {}) {
    super();
    this.#complete = complete;
  }

  /** Start, or try again after a failure. A request does this by itself. */
  start() {
    // A worker outlives a page, but never runs one edition's code for another.
    const edition = page().build;
    if (this.#launched && edition !== this.#edition) this.stop();
    this.#edition = edition;
    if (!this.#launched) {
      const { signal } = this.#life;
      this.#launched = this.#launch(signal);
      this.#launched.catch((error) => signal.aborted || this.#end("unavailable", String(error)));
      this.#enter("starting");
    }
    return this.#launched;
  }

  /**
   * Resolves to the reply, which holds `error` if Python raised. Rejects with a `PythonError`.
   * @param {Record<string, unknown>} message
   * @param {RequestOptions} [options]
   * @returns {Promise<any>}
   */
  request(message, options = {}) {
    const id = ++this.#requests;
    const { language, phrases, macros, python } = page();
    if (python?.uses.length > 0) Object.assign(this.#parts, python.parts);
    const launched = this.start();
    // Each handler remembers the phrases, which would double the size of a frame's request.
    const listener = `${language} ${message.op}`;
    const text = JSON.stringify({ language, ...(this.#told.has(listener) ? {} : { phrases }), ...message });
    this.#told.add(listener);
    const { uses, later } = python ? plan(python, this.#complete) : { uses: [] };
    const request = { type: "request", id, text, macros: JSON.stringify(macros), uses, later };
    return new Promise((resolve, reject) => {
      this.#pending.set(id, { ...options, request, resolve, reject });
      send(launched, request);
    });
  }

  /**
   * Write a file for later requests, and again after each restart.
   * @param {string} name Absolute, or from Python's working directory.
   * @param {Uint8Array} bytes
   */
  putFile(name, bytes) {
    this.#files.set(name, bytes);
    if (this.#worker) this.#worker.postMessage({ type: "file", name, bytes });
  }

  /** End the worker and reject what is pending. The next request starts another. */
  stop() {
    this.#end("stopped");
  }

  /** @param {AbortSignal} signal */
  async #launch(signal) {
    const { assets, python } = page();
    Object.assign(this.#parts, python.parts);
    const formulas = Boolean(document.querySelector("[data-activity] [data-tex]"));
    const { start, uses: packages } = plan(python, this.#complete);
    const parts = [...new Set([...start, ...packages])];
    const key = JSON.stringify([assets.worker, python.env, base(parts).map((part) => python.parts[part])]);
    const keeps = uses(python.env, "snapshot");
    const [kept] = await Promise.all([keeps && this.#trustsKept ? recall(key) : undefined, afterPaint()]);
    signal.throwIfAborted();
    this.#restoring = kept ? key : "";
    const onMessage = (/** @type {any} */ message) => {
      if (message.type === "need") supply(message.parts);
      else if (message.type === "keep") keep(key, message.kept);
      else this.#receive(message);
    };
    const options = { parts, formulas, env: python.env, kept, keeps: keeps && !kept };
    const supplier = new Supplier(assets, options, onMessage, signal);
    const { worker } = supplier;
    const supply = (/** @type {string[]} */ wanted) => {
      this.#loading = true;
      this.#watch();
      supplier
        .send(wanted, this.#parts, (bytes) => {
          showProgress(this, bytes);
          this.#watch();
        })
        .catch((error) => signal.aborted || this.#end("unavailable", String(error)));
    };
    const absent = parts.filter((part) => !kept?.parts[part]);
    supply(formulas ? ["katex", ...absent] : absent);
    await supplier.greeted;
    signal.throwIfAborted();
    for (const [name, bytes] of this.#files) worker.postMessage({ type: "file", name, bytes });
    this.#worker = worker;
    return worker;
  }

  /** @param {any} message */
  #receive(message) {
    const pending = this.#pending.get(message.id);
    if (message.type === "loaded") {
      this.#settle();
      this.#enter("ready");
    } else if (message.type === "running") {
      this.#running = true;
      this.#watch();
      if (pending?.timeout)
        this.#limit = setTimeout(() => this.#end("timeout", "", message.id), pending.timeout);
      if (!message.resumed) pending?.onStart?.();
    } else if (message.type === "emit") {
      pending?.onEmit?.(JSON.parse(message.text));
    } else if (message.type === "ran") {
      this.#running = false;
      clearTimeout(this.#limit);
      this.#watch();
    } else if (message.type === "reply") {
      this.#pending.delete(message.id);
      pending?.resolve(JSON.parse(message.text));
    } else if (this.#restoring && this.state === "starting") {
      this.#startPlainly();
    } else {
      this.#end(this.state === "ready" ? "crashed" : "unavailable", message.detail);
    }
  }

  /** What the browser kept did not work: drop it, and start again without the requests' callers noticing. */
  #startPlainly() {
    forget(this.#restoring);
    this.#trustsKept = false;
    this.#life.abort("stopped");
    this.#life = new AbortController();
    this.#launched = this.#worker = undefined;
    const launched = this.start();
    for (const { request } of this.#pending.values()) send(launched, request);
  }

  /** Restart the wait for a sign of life. A worker that is running a request cannot give one. */
  #watch() {
    clearTimeout(this.#stall);
    if (!this.#loading || this.#running) return;
    this.#stall = setTimeout(() => this.#end("unavailable", "Python took too long to load"), STALL);
  }

  #settle() {
    clearTimeout(this.#stall);
    this.#loading = false;
    hideProgress(this);
  }

  /**
   * @param {Reason} reason
   * @param {string} [detail]
   * @param {number} [culprit] The one request to blame; the others were merely stopped.
   */
  #end(reason, detail, culprit) {
    this.#life.abort(reason);
    this.#life = new AbortController();
    this.#launched = this.#worker = undefined;
    this.#running = false;
    this.#told.clear();
    this.generation += 1;
    clearTimeout(this.#limit);
    this.#settle();
    const pending = [...this.#pending];
    this.#pending.clear();
    for (const [id, { reject }] of pending) {
      reject(
        new PythonError(culprit === undefined || id === culprit ? reason : "stopped", detail || undefined),
      );
    }
    this.#enter(reason === "unavailable" || reason === "crashed" ? "failed" : "idle");
  }

  /** @param {Python["state"]} state */
  #enter(state) {
    if (state === this.state) return;
    this.state = state;
    this.dispatchEvent(new Event("state"));
  }
}

/**
 * If the launch fails, `start` rejects all that is pending.
 * @param {Promise<Worker> | undefined} launched
 * @param {object} request
 */
function send(launched, request) {
  launched?.then(
    (worker) => worker.postMessage(request),
    () => {},
  );
}

/** A hidden tab or a frame out of sight is not painted, and must start all the same. */
function afterPaint() {
  return new Promise((resolve) => {
    if (performance.getEntriesByType("paint").length > 0) resolve(undefined);
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, 500);
  });
}

/** @type {Python | undefined} */
let kept;

/** The interpreter that serves widgets and drills. It outlives the page. */
export function shared() {
  kept ??= new Python();
  return kept;
}
