/**
 * Takes and restores an image of Python's memory. It is taken before Pyodide's own layer starts, so the memory
 * refers to no JavaScript object. Outside it there are only the compiled modules, which are linked again.
 *
 * @typedef {object} Snapshot
 * @property {Uint8Array<ArrayBuffer>} memory
 * @property {{call: string, values: number[], symbol?: string}[]} links The dynamic linker's calls, in order.
 * @property {number} functions The length of the table of functions, as a check.
 */

const LINKER = ["_dlopen_js", "_dlsym_js"];
/** Offsets in Emscripten's `struct dso`: where the module's data lies, and a copy of its file, long since freed. */
const [MEMORY_BASE, FILE_DATA] = [12, 28];
const PAGE = 65_536;

export class Snapshots {
  /** @type {Snapshot["links"]} */
  #links = [];
  /** @type {Record<string, (...values: number[]) => number>} */
  #linker = {};

  /**
   * @param {Record<string, any>} imports What the interpreter's WebAssembly is about to be given.
   * @param {any} module
   */
  watch(imports, module) {
    for (const name of LINKER) {
      this.#linker[name] = imports[name];
      imports[name] = (/** @type {number[]} */ ...values) => {
        // The name that `dlsym` looks for lies on the stack, and is gone by the time of the snapshot.
        const symbol = values.length > 1 ? module.UTF8ToString(values[1]) : undefined;
        this.#links.push({ call: name, values, symbol });
        return this.#linker[name](...values);
      };
      imports[name].sig = /** @type {any} */ (this.#linker[name]).sig;
    }
  }

  /**
   * @param {any} module
   * @returns {Snapshot}
   */
  take(module) {
    const memory = module.HEAPU8.slice(0, module._sbrk(0));
    return { memory, links: [...this.#links], functions: module.wasmTable.length };
  }

  /**
   * @param {any} module Instantiated, with the same files, but with Python not yet started.
   * @param {Snapshot} snapshot
   */
  restore(module, { memory, links, functions }) {
    if (memory.length > module.HEAPU8.length) module.growMemory(Math.ceil(memory.length / PAGE) * PAGE);
    module.HEAPU8.set(memory);
    module.formerBase = (/** @type {number} */ handle) => module.HEAPU32[(handle + MEMORY_BASE) >>> 2];
    for (const { call, values, symbol } of links) {
      module.HEAPU32[(values[0] + FILE_DATA) >>> 2] = 0;
      if (symbol) module.stringToUTF8(symbol, values[1], symbol.length + 1);
      const base = module.formerBase(values[0]);
      if (!this.#linker[call](...values) || module.formerBase(values[0]) !== base)
        throw new Error("A compiled module did not link as it did before");
    }
    module.formerBase = undefined;
    if (module.wasmTable.length !== functions) throw new Error("The snapshot does not fit the interpreter");
    // Linking has put each module's data back as it first was.
    module.HEAPU8.set(memory);
    // As Pyodide's `main` does, which has not run.
    module.runtimeKeepalivePush();
  }
}
