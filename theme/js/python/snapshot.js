/**
 * Takes and restores an image of Python's memory. It is taken before Pyodide's own layer starts, so the memory
 * refers to no JavaScript object. Outside it there are only the compiled modules, which are linked again.
 *
 * @typedef {object} Snapshot
 * @property {Uint8Array<ArrayBuffer>} memory
 * @property {Link[]} links The dynamic linker's calls, in order.
 *
 * @typedef {object} Link
 * @property {string} call
 * @property {number[]} values
 * @property {string} [symbol]
 * @property {number} result
 * @property {[before: number, after: number]} table The length of the table of functions. The memory holds
 *   positions in it, so each module's functions must come to lie exactly where they did.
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
        const before = module.wasmTable.length;
        const result = this.#linker[name](...values);
        this.#links.push({ call: name, values, symbol, result, table: [before, module.wasmTable.length] });
        return result;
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
    return { memory, links: [...this.#links] };
  }

  /**
   * @param {any} module Instantiated, with the same files, but with Python not yet started.
   * @param {Snapshot} snapshot
   */
  restore(module, { memory, links }) {
    if (memory.length > module.HEAPU8.length) module.growMemory(Math.ceil(memory.length / PAGE) * PAGE);
    module.HEAPU8.set(memory);
    module.formerBase = (/** @type {number} */ handle) => module.HEAPU32[(handle + MEMORY_BASE) >>> 2];
    const { wasmTable } = module;
    for (const { call, values, symbol, result, table } of links) {
      // Importing ctypes takes a place in the table and frees it, and the linker uses free places first.
      while (wasmTable.length < table[0]) module.removeFunction(wasmTable.grow(1));
      module.HEAPU32[(values[0] + FILE_DATA) >>> 2] = 0;
      if (symbol) module.stringToUTF8(symbol, values[1], symbol.length + 1);
      const base = module.formerBase(values[0]);
      const same = wasmTable.length === table[0] && this.#linker[call](...values) === result;
      if (!same || wasmTable.length !== table[1] || module.formerBase(values[0]) !== base)
        throw new Error("A compiled module did not link as it did before");
    }
    module.formerBase = undefined;
    // Linking has put each module's data back as it first was.
    module.HEAPU8.set(memory);
    // As Pyodide's `main` does, which has not run.
    module.runtimeKeepalivePush();
  }
}
