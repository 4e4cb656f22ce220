/** The book's Python, put together from the runtime's parts: in the worker, and under Node for the build. */

import { startEngine } from "./engine.js";
import { base } from "./plan.js";

const HOST = "tiza.pyodide.inside.host";
const ENVIRONMENT = { MPLBACKEND: "agg", PYTHONUTF8: "1" };
/** The part whose arrival starts Pyodide's own Python layer. */
const LAYER = "pyodide";

/**
 * @typedef {(part: string) => ReadableStream<Uint8Array>} Source
 * @typedef {import("./snapshot.js").Snapshot} Snapshot
 *
 * @typedef {object} Watcher
 * @property {(text: string) => void} emit
 * @property {(text: string) => void} reply Called at once, before any other waiting request runs.
 * @property {<T>(run: () => Promise<T>) => Promise<T>} around Wraps each stretch in which the book's code runs.
 * @property {(load: () => Promise<void>) => Promise<void>} [pause] Wraps each wait for files in such a stretch.
 */

export class Interpreter {
  #source;
  #engine;
  /** @type {Map<string, Promise<Uint8Array>>} */
  #archives = new Map();
  /** @type {Set<string>} */
  #mounted = new Set();
  /** @type {(text: string) => void} */
  #emit = () => {};
  /** @type {string[]} What Python last asked to wait for. */
  #wanted = [];
  /** @type {Promise<unknown>} Nothing else may enter Python while a call is suspended. */
  #turn = Promise.resolve();

  /**
   * @param {Source} source
   * @param {string[]} parts What to start with: the script, the wasm, a library, then any others.
   * @param {Record<string, string>} [env]
   * @param {{restore?: Promise<Snapshot>, keep?: (snapshot: Snapshot) => void}} [snapshots]
   */
  constructor(source, parts, env = {}, { restore, keep } = {}) {
    const [script, wasm, library, ...others] = parts;
    this.#source = source;
    const sources = {
      wasm: source(wasm),
      script: new Response(source(script)).text(),
      library: this.#archive(library),
      restoring: Boolean(restore),
    };
    for (const part of others) this.#archive(part);
    this.#engine = startEngine(sources, { ...ENVIRONMENT, ...env }).then(async (engine) => {
      this.#mounted.add(library);
      engine.listen("/dev/emit", (text) => this.#emit(text));
      engine.listen("/dev/want", (text) => {
        this.#wanted = JSON.parse(text);
      });
      await this.#mount(engine, base(parts).slice(3));
      if (restore) {
        engine.restore(await restore);
      } else {
        engine.call(HOST, "start", parts.includes("handlers") ? "cell" : "widget");
        keep?.(engine.snapshot());
      }
      engine.call(HOST, "open_book", "");
      await this.#load(engine, others);
      return engine;
    });
  }

  async ready() {
    await this.#engine;
  }

  /** Drop the book's modules and what requests have left in Tiza's, as the build does before each page. */
  async forget() {
    const engine = await this.#engine;
    await this.#inTurn(async () => engine.call(HOST, "forget", ""));
  }

  /**
   * @param {string} name
   * @param {Uint8Array} bytes
   */
  async putFile(name, bytes) {
    (await this.#engine).files.write(name, bytes);
  }

  /**
   * Python answers with a reply, which is an object, or with the list of what it lacks.
   * @param {string} request
   * @param {string[]} uses Parts that the request's page is known to need.
   * @param {Watcher} watcher
   * @param {string[]} [later] As in a `Plan`.
   */
  async answer(request, uses, { emit, reply, around, pause = (load) => load() }, later) {
    const engine = await this.#engine;
    // Pyodide's layer lets JavaScript call Python, and such a call cannot wait. So it starts with nothing absent.
    const widened = (/** @type {string[]} */ parts) =>
      later && (parts.includes(LAYER) || this.#mounted.has(LAYER)) ? [...parts, ...later] : parts;
    const wait = () =>
      pause(async () => {
        const parts = widened(this.#partsOf(engine, this.#wanted));
        await this.#mount(engine, parts);
        if (parts.includes(LAYER)) await engine.finish(() => engine.call(HOST, "arrive", ""));
      });
    const run = async () => {
      this.#emit = emit;
      const answer = await around(async () =>
        later
          ? engine.callWaiting(HOST, "handle_waiting", request, wait)
          : engine.call(HOST, "handle", request),
      );
      if (!answer.startsWith("{")) return this.#partsOf(engine, JSON.parse(answer));
      reply(answer);
      return undefined;
    };
    /** @type {string[] | undefined} */
    let lacking = uses;
    while (lacking) {
      const parts = widened(lacking);
      if (parts.some((part) => !this.#mounted.has(part))) await this.#load(engine, parts);
      lacking = await this.#inTurn(run);
    }
  }

  /**
   * @template T
   * @param {() => Promise<T>} work
   */
  #inTurn(work) {
    const done = this.#turn.then(work);
    this.#turn = done.catch(() => {});
    return done;
  }

  /**
   * @param {import("./engine.js").Engine} engine
   * @param {string[]} wanted Names of parts, and paths of stand-ins.
   */
  #partsOf(engine, wanted) {
    return wanted.flatMap((name) => (name.startsWith("/") ? (engine.files.partOf(name) ?? []) : name));
  }

  /** @param {string} part */
  #archive(part) {
    const archive =
      this.#archives.get(part) ??
      new Response(this.#source(part)).arrayBuffer().then((buffer) => new Uint8Array(buffer));
    this.#archives.set(part, archive);
    return archive;
  }

  /**
   * Put parts in place between requests, and tell Python.
   * @param {import("./engine.js").Engine} engine
   * @param {string[]} parts
   */
  async #load(engine, parts) {
    await Promise.all(parts.map((part) => this.#archive(part)));
    await this.#inTurn(async () => {
      await this.#mount(engine, parts);
      engine.call(HOST, "arrive", "");
      if (parts.includes(LAYER)) await engine.finish();
    });
  }

  /**
   * @param {import("./engine.js").Engine} engine
   * @param {string[]} parts
   */
  async #mount({ files }, parts) {
    const archives = await Promise.all(parts.map((part) => this.#archive(part)));
    parts.forEach((part, index) => {
      if (!this.#mounted.has(part)) files.mount(archives[index]);
      this.#mounted.add(part);
    });
    files.write(
      "/lib/mounted.json",
      JSON.stringify({ parts: [...this.#mounted], standIn: files.hasStandIns }),
    );
  }
}
