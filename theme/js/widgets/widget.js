/** One widget: it holds the state, and asks Python for one frame at a time. */

import { t } from "../page.js";
import { PythonError, shared } from "../python/client.js";
import { all, element } from "../reading/elements.js";
import { authorsLine, isPreview, showPrinted } from "./debugging.js";
import { patch } from "./patch.js";

/** Milliseconds that one frame may take, and one that may have to read the reader's data. */
const TIME_LIMIT = 20_000;
const DATA_TIME_LIMIT = 120_000;
/** Milliseconds without input before results are read aloud. */
const QUIET = 800;

/**
 * Something that the reader did. Besides these, it carries whatever its control in `tiza.kit` reads.
 * @typedef {object} Input
 * @property {string} type
 * @property {string} [name] The control or action.
 * @property {number} [index] Which of the control's points or cells.
 * @property {number[]} [by] An amount, which adds up.
 * @property {unknown} [value]
 * @property {boolean} [checked]
 * @property {number[]} [at]
 * @property {string} [projection]
 * @property {number[][]} [path]
 * @property {boolean} [begins]
 * @property {boolean} [flowing] One of a stream, such as a drag, of which only the newest matters.
 * @property {() => Promise<unknown>} [prepare] Work to finish before Python sees the event.
 *
 * @typedef {object} Snapshot All that it takes to put a widget back as it was.
 * @property {string | null} [link]
 * @property {Input[]} [events] What the reader did since, which Python had yet to answer.
 * @property {boolean} [shared] It came in the page's address, so the reader is told if it is damaged.
 *
 * @typedef {object} Settings
 * @property {Snapshot} [start]
 * @property {Pick<import("../python/client.js").Python, "state" | "request" | "addEventListener">} [python]
 *   In place of the shared one.
 * @property {Record<string, unknown>} [request] Added to each request, over what the figure gives.
 */

/** It fires `input` for what the reader does, `frame` (with the `reply` and its `events`) and `failure`. */
export class Widget extends EventTarget {
  /** The state for an address, once Python has given it; null if it has none. @type {string | null | undefined} */
  link;
  /** Python could not start: input is kept until a retry succeeds. */
  waitsForPython = false;

  /** @type {unknown} */
  #state;
  /** @type {Input[]} */
  #waiting = [];
  #frames = 0;
  /** The frame that the page is known to show, from which the next need only differ. @type {number | undefined} */
  #shown;
  /** @type {Promise<void> | undefined} */
  #running;
  /** The input that Python is now answering. @type {Input[]} */
  #asked = [];
  #start;
  #python;
  #request;
  #signal;
  #said = "";
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #speech;

  /** @param {HTMLElement} figure @param {AbortSignal} signal @param {Settings} [settings] */
  constructor(figure, signal, { start = {}, python = shared(), request = {} } = {}) {
    super();
    this.figure = figure;
    this.view = all(figure, "[data-view]")[0];
    this.#start = start;
    this.#waiting = [...(start.events ?? [])];
    this.#python = python;
    const { widget: name, options = "{}", source = "null" } = figure.dataset;
    const written = { options: JSON.parse(options), source: JSON.parse(source) };
    this.#request = { op: "widget", name, id: figure.id, ...written, ...request };
    this.#signal = signal;
    addEventListener("resize", () => this.view.style.removeProperty("min-height"), { signal });
    // Once Python is up again, by anyone's retry, no widget need wait for its own.
    const recover = () => python.state === "ready" && this.waitsForPython && this.refresh();
    python.addEventListener("state", recover, { signal });
  }

  get live() {
    return this.figure.dataset.state === "live";
  }

  get busy() {
    return this.#running !== undefined;
  }

  /** @param {Input} input */
  send(input) {
    const last = this.#waiting.at(-1);
    if (
      input.flowing &&
      last?.type === input.type &&
      last.name === input.name &&
      last.index === input.index
    ) {
      input.by &&= input.by.map((amount, axis) => amount + (last.by?.[axis] ?? 0));
      this.#waiting.pop();
    }
    this.#waiting.push(input);
    this.dispatchEvent(new Event("input"));
    if (!this.waitsForPython) this.refresh();
  }

  /** @returns {Snapshot | undefined} Undefined for a widget that holds the reader's own data. */
  snapshot() {
    if (this.link === null || this.view.querySelector("[data-limit]")) return undefined;
    return { link: this.link ?? this.#start.link, events: [...this.#asked, ...this.#waiting] };
  }

  /** The values at a place on one of its plots, if there are any. @param {object} read */
  async read(read) {
    await this.#running;
    if (!this.live) return undefined;
    const request = { ...this.#request, state: this.#state, shown: this.#shown, read };
    const reply = await this.#python.request(request, { timeout: TIME_LIMIT }).catch(() => undefined);
    return reply?.reading;
  }

  /** Resolves when the page has caught up with the reader, or has said why it cannot. */
  refresh() {
    this.#running ??= this.#catchUp();
    return this.#running;
  }

  waitForPython() {
    this.waitsForPython = true;
    this.#fail(t("widget.unavailable"));
  }

  /** Tell a screen reader, unless more is about to be said. @param {string} text */
  say(text, delay = QUIET) {
    clearTimeout(this.#speech);
    this.#speech = setTimeout(() => {
      all(this.figure, "[data-spoken]")[0].textContent = text;
    }, delay);
  }

  async #catchUp() {
    this.waitsForPython = false;
    this.figure.dataset.busy = "";
    do await this.#frame(this.#waiting.splice(0));
    while (this.#waiting.length && !this.waitsForPython && !this.#signal.aborted);
    delete this.figure.dataset.busy;
    this.#running = undefined;
  }

  /** @param {Input[]} events */
  async #frame(events) {
    const frame = ++this.#frames;
    this.#asked = events;
    try {
      for (const { prepare } of events) if (prepare) await prepare();
      const reply = await this.#ask(frame, events);
      this.#asked = [];
      if (reply.error) {
        const { message, frames } = reply.error;
        const line = isPreview() && authorsLine(frames);
        this.#fail(t("widget.error"), line ? `${line}: ${message}` : message);
      } else if (!this.#signal.aborted) this.#show(frame, events, reply);
    } catch (error) {
      this.#asked = [];
      if (!(error instanceof PythonError)) {
        this.#fail(t(error instanceof DOMException ? "widget.unreadable" : "widget.error"), String(error));
      } else if (error.reason === "unavailable") {
        this.#waiting.unshift(...events);
        this.waitForPython();
      } else this.#fail(t(error.reason === "timeout" ? "widget.timeout" : "widget.error"));
    }
  }

  /**
   * If the worker ends, a new one is asked the same: the request holds all that it needs.
   * @param {number} frame @param {Input[]} events
   */
  async #ask(frame, events) {
    const link = this.#state === undefined ? this.#start.link : undefined;
    const debug = isPreview();
    const request = { ...this.#request, state: this.#state, link, events, frame, shown: this.#shown, debug };
    const onEmit = (/** @type {{text?: string}} */ { text }) => text && showPrinted(this.view, text);
    const timeout = this.view.querySelector("[data-limit]") ? DATA_TIME_LIMIT : TIME_LIMIT;
    for (let crashes = 0; ; ) {
      try {
        return await this.#python.request(request, { timeout, onEmit });
      } catch (error) {
        const reason = error instanceof PythonError && error.reason;
        const again = reason === "stopped" || (reason === "crashed" && ++crashes < 2);
        if (!again || this.#signal.aborted) throw error;
      }
    }
  }

  /** @param {number} frame @param {Input[]} events @param {any} reply */
  #show(frame, events, reply) {
    // While the reader drags, text that comes and goes must not shake the page below.
    if (events.length) {
      this.view.style.minHeight = events.every((input) => input.flowing) ? `${this.view.offsetHeight}px` : "";
    }
    patch(this.view, reply.html, new Set(this.#waiting.map((input) => input.name)));
    this.#shown = frame;
    this.#state = reply.state;
    this.link = reply.link;
    if (!this.live) {
      this.figure.dataset.state = "live";
      this.figure.dispatchEvent(new Event("tiza:live", { bubbles: true }));
      this.#alert(...(reply.bad_link && this.#start.shared ? [element("p", {}, t("widget.bad-link"))] : []));
    }
    if (events.length && reply.spoken !== this.#said) this.say(reply.spoken);
    this.#said = reply.spoken;
    this.dispatchEvent(new CustomEvent("frame", { detail: { reply, events } }));
  }

  /** @param {string} message @param {string} [detail] */
  #fail(message, detail) {
    this.#shown = undefined;
    this.figure.dataset.state = "failed";
    const retry = element("button", { type: "button", class: "button", "data-retry": "" }, t("widget.retry"));
    retry.addEventListener("click", () => {
      retry.ariaDisabled = "true";
      this.refresh();
    });
    this.#alert(element("p", {}, message, ...(detail ? [" ", element("code", {}, detail)] : [])), retry);
    this.dispatchEvent(new Event("failure"));
  }

  /** @param {...HTMLElement} children */
  #alert(...children) {
    const [box] = all(this.figure, "[data-alert]");
    const hadFocus = box.contains(document.activeElement);
    box.replaceChildren(...children);
    const next = all(box, "button")[0] ?? all(this.view, "input, select, textarea, button, [tabindex]")[0];
    if (hadFocus) next?.focus({ preventScroll: true });
  }
}
