/** Starts the workers of one interpreter, fetches the runtime's files and passes them on. */

import { load } from "../load.js";
import { uses } from "./plan.js";

/** Chromium allows no other kind of module worker on file:// or in a sandboxed frame. */
const BOOTSTRAP = "data:text/javascript,onmessage=e=>(0,eval)(e.data)";
/** Few enough that chunks come in the order in which Python needs them, and that a slow line shows progress. */
const AT_ONCE = 6;

/**
 * How often each file has failed. Its next attempt gets a new address, or the browser would show the same error
 * page from its cache, or go on waiting for the request that stalled.
 * @type {Map<string, number>}
 */
const failures = new Map();

export class Supplier {
  #unpacker = new Worker(BOOTSTRAP, { type: "module", name: "unpacker" });
  worker = new Worker(BOOTSTRAP, { type: "module", name: "python" });
  /** The worker that takes the chunks. */
  #unpacks;
  #signal;
  #assets;
  #bytes = { done: 0, total: 0 };
  /** @type {Set<string>} */
  #awaited = new Set();
  /** Resolves once the worker has its script and can take messages. */
  greeted;

  /**
   * @param {Record<string, string>} assets
   * @param {{env: Record<string, string>} & Record<string, unknown>} options What the interpreter starts with.
   * @param {(message: any) => void} onMessage
   * @param {AbortSignal} signal Ends the workers. With the reason `unavailable`, files on their way have failed.
   */
  constructor(assets, options, onMessage, signal) {
    this.#assets = assets;
    this.#signal = signal;
    this.#unpacks = uses(options.env, "unpacker") ? this.#unpacker : this.worker;
    const workers = [this.worker, this.#unpacker];
    for (const worker of workers) {
      worker.onmessage = ({ data }) => signal.aborted || onMessage(data);
      worker.onerror = (event) => {
        event.preventDefault();
        if (!signal.aborted) onMessage({ type: "failure", detail: event.message });
      };
    }
    signal.addEventListener("abort", () => {
      for (const worker of workers) worker.terminate();
      if (signal.reason === "unavailable") this.#giveUp();
    });
    this.greeted = this.#load(assets.worker).then((source) => {
      const { port1, port2 } = new MessageChannel();
      for (const worker of workers) worker.postMessage(source);
      this.worker.postMessage({ type: "start", ...options, port: port1 }, [port1]);
      this.#unpacks.postMessage({ type: "unpacker", port: port2 }, [port2]);
    });
  }

  /**
   * @param {string[]} parts
   * @param {Record<string, [string, number][]>} known The address and size of each chunk of each part.
   * @param {(bytes: {done: number, total: number}) => void} onProgress
   */
  async send(parts, known, onProgress) {
    const chunks = parts
      .filter((part) => part !== "katex")
      .flatMap((part) =>
        known[part].map(([address, size], index, { length }) => ({ address, size, part, index, length })),
      );
    if (this.#bytes.done === this.#bytes.total) this.#bytes = { done: 0, total: 0 };
    const bytes = this.#bytes;
    bytes.total += chunks.reduce((sum, { size }) => sum + size, 0);
    if (chunks.length > 0) onProgress(bytes);
    const waiting = chunks.values();
    const lane = async () => {
      for (const { address, size, ...place } of waiting) {
        await this.#forward(address, this.#unpacks, { type: "chunk", ...place });
        bytes.done += size;
        onProgress(bytes);
      }
    };
    const katex =
      parts.includes("katex") && this.#forward(this.#assets.katex, this.worker, { type: "katex" });
    await Promise.all([katex, ...Array.from({ length: AT_ONCE }, lane)]);
  }

  #giveUp() {
    // A single-file lesson finds its files by their exact addresses.
    if (document.querySelector("script[data-file]")) return;
    for (const address of this.#awaited) failures.set(address, (failures.get(address) ?? 0) + 1);
  }

  /**
   * @param {string} address
   * @param {Worker} worker
   * @param {object} message
   */
  async #forward(address, worker, message) {
    const [content] = await Promise.all([this.#load(address), this.greeted]);
    this.#signal.throwIfAborted();
    worker.postMessage({ ...message, content });
  }

  /** @param {string} address */
  async #load(address) {
    this.#awaited.add(address);
    const content = await load(
      failures.has(address) ? `${address}?attempt=${failures.get(address)}` : address,
    );
    this.#awaited.delete(address);
    this.#signal.throwIfAborted();
    return content;
  }
}
