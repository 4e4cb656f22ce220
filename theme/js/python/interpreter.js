/** The book's Python, put together from the runtime's parts: in the worker, and under Node for `tiza check`. */

import { startEngine } from "./engine.js";

const HOST = "tiza.pyodide.inside.host";
const ENVIRONMENT = { MPLBACKEND: "agg", PYTHONUTF8: "1" };

/**
 * @typedef {(part: string) => ReadableStream<Uint8Array>} Source
 *
 * @typedef {object} Watcher
 * @property {(text: string) => void} emit
 * @property {(text: string) => void} reply Called at once, before any other waiting request runs.
 * @property {<T>(run: () => T) => T} around Wraps each stretch in which the book's code runs.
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

  /**
   * @param {Source} source
   * @param {string[]} parts What to start with: the script, the wasm, a library, then any others.
   * @param {Record<string, string>} [env]
   */
  constructor(source, [script, wasm, library, ...others], env = {}) {
    this.#source = source;
    const sources = {
      wasm: source(wasm),
      script: new Response(source(script)).text(),
      library: this.#archive(library),
    };
    for (const part of others) this.#archive(part);
    this.#engine = startEngine(sources, { ...ENVIRONMENT, ...env }).then(async (engine) => {
      this.#mounted.add(library);
      engine.FS.registerDevice(engine.FS.makedev(90, 0), { write: this.#write });
      engine.FS.mkdev("/dev/emit", engine.FS.makedev(90, 0));
      await this.#mount(engine, [library, ...others]);
      engine.call(HOST, "start", "");
      return engine;
    });
  }

  async ready() {
    await this.#engine;
  }

  /** Drop the book's modules and what requests have left in Tiza's, as the build does before each page. */
  async forget() {
    (await this.#engine).call(HOST, "forget", "");
  }

  /**
   * @param {string} name
   * @param {Uint8Array} bytes
   */
  async putFile(name, bytes) {
    const { FS } = await this.#engine;
    const path = name.startsWith("/") ? name : `${FS.cwd()}/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, bytes);
  }

  /**
   * Python answers with a reply, which is an object, or with the list of the parts that it lacks.
   * @param {string} request
   * @param {string[]} uses Parts that the request's page is known to need.
   * @param {Watcher} watcher
   */
  async answer(request, uses, { emit, reply, around }) {
    const engine = await this.#engine;
    for (let lacking = uses; ; ) {
      if (lacking.some((part) => !this.#mounted.has(part))) await this.#mount(engine, lacking);
      this.#emit = emit;
      const answer = around(() => engine.call(HOST, "handle", request));
      if (answer.startsWith("{")) return reply(answer);
      lacking = JSON.parse(answer);
    }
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
   * @param {import("./engine.js").Engine} engine
   * @param {string[]} parts
   */
  async #mount(engine, parts) {
    const archives = await Promise.all(parts.map((part) => this.#archive(part)));
    parts.forEach((part, index) => {
      if (!this.#mounted.has(part)) engine.mount(archives[index]);
      this.#mounted.add(part);
    });
    engine.call(HOST, "arrive", [...this.#mounted].join("\n"));
    if (parts.includes("library")) await engine.finish();
  }

  /**
   * @param {unknown} _stream
   * @param {Int8Array} memory
   * @param {number} offset
   * @param {number} length
   */
  #write = (_stream, memory, offset, length) => {
    this.#emit(new TextDecoder().decode(memory.subarray(offset >>> 0, (offset >>> 0) + length)));
    return length;
  };
}
