/**
 * CPython in WebAssembly, driven through its C API: only strings cross. Pyodide's own Python layer costs a third
 * of the start-up and widgets never use it, so `loadPyodide` is held just before it, until `finish()`.
 */

import { Files } from "./files.js";
import { canWait } from "./plan.js";
import { Snapshots } from "./snapshot.js";

/** Nothing is fetched from here: Pyodide only wants an absolute address. */
const NOWHERE = "https://pyodide.invalid/";

/** JavaScript Promise Integration, which only some browsers have. */
const { Suspending, promising } = /** @type {any} */ (WebAssembly);

/** @typedef {Awaited<ReturnType<typeof startEngine>>} Engine */

/**
 * @param {object} sources
 * @param {Promise<string>} sources.script Body of a function that returns Pyodide's JavaScript and its ABI.
 * @param {ReadableStream<Uint8Array>} sources.wasm Compiled while it arrives.
 * @param {Promise<Uint8Array>} sources.library An archive with enough of the standard library to start.
 * @param {boolean} [sources.restoring] Python is not started, since its memory is to come from a snapshot.
 * @param {Record<string, string>} env
 */
export async function startEngine({ script, wasm, library, restoring }, env) {
  const compiled = WebAssembly.compileStreaming(
    new Response(wasm, { headers: { "Content-Type": "application/wasm" } }),
  );
  const { loadPyodide, createModule, abi, stdlib } = new Function(await script)();
  const resume = latch();
  const made = latch();
  const started = latch();
  const snapshots = new Snapshots();
  /** What a suspended call is waiting for. */
  let wait = async () => {};
  const network = globalThis.fetch;
  globalThis.fetch = async () => new Response();
  // Pyodide's own call only logs a failure, and then waits for ever.
  const { instantiateStreaming } = WebAssembly;
  WebAssembly.instantiateStreaming = async (_, imports) => {
    WebAssembly.instantiateStreaming = instantiateStreaming;
    globalThis.fetch = network;
    const system = /** @type {Record<string, any>} */ (imports?.env);
    snapshots.watch(system, await made.promise);
    if (canWait) system.__syscall_fadvise64 = new Suspending(() => wait().then(() => 0));
    try {
      const instance = await WebAssembly.instantiate(await compiled, imports);
      // See `tiza/pyodide/sqlite_code.py`.
      (await made.promise).linkCode = (/** @type {BufferSource} */ code) =>
        new WebAssembly.Instance(new WebAssembly.Module(code), { main: { ...instance.exports, unused: 0 } });
      return { module: await compiled, instance };
    } catch (error) {
      started.reject(error);
      throw error;
    }
  };
  const pyodide = loadPyodide({
    indexURL: NOWHERE,
    lockFileContents: { info: { abi_version: abi }, packages: {} },
    env: { PYTHONPATH: stdlib, ...env },
    stdin: () => null,
    stdout: console.log,
    stderr: console.warn,
    fsInit: (/** @type {any} */ FS) =>
      library.then((archive) => new Files({ FS }).mount(archive), started.reject),
    async createPyodideModule(/** @type {any} */ settings) {
      settings.onRuntimeInitialized = () => settings.FS.unlink(`${stdlib.replace(".", "")}.zip`);
      settings.noInitialRun = restoring;
      // Emscripten fills this very object, to make it the module.
      made.resolve(settings);
      const module = await createModule(settings);
      if (settings.exitCode !== undefined) throw new Error("Python did not start");
      started.resolve(module);
      await resume.promise;
      return module;
    },
  });
  pyodide.catch(started.reject);
  const module = await started.promise;
  const callOne = module._PyObject_CallOneArg;
  const files = new Files(module);
  files.acceptSpellings();
  let devices = 0;
  /** @type {Promise<void> | undefined} */
  let finished;

  return {
    /** Emscripten's file system. */
    FS: module.FS,
    files,
    /**
     * Make a device that takes text.
     * @param {string} path
     * @param {(text: string) => void} onText
     */
    listen(path, onText) {
      const device = module.FS.makedev(90, devices++);
      /** @type {(stream: unknown, memory: Int8Array, offset: number, length: number) => number} */
      const write = (_, memory, offset, length) => {
        onText(new TextDecoder().decode(memory.subarray(offset >>> 0, (offset >>> 0) + length)));
        return length;
      };
      module.FS.registerDevice(device, { write });
      module.FS.mkdev(path, device);
    },
    /**
     * @param {string} owner A module's name.
     * @param {string} name Its function from a string to a string.
     * @param {string} text
     */
    call(owner, name, text) {
      const { target, argument, read } = prepare(module, owner, name, text);
      return read(callOne(target, argument));
    },
    /**
     * The same, but `os.posix_fadvise` suspends the call until `onWait` is done. It needs `canWait`.
     * @param {string} owner
     * @param {string} name
     * @param {string} text
     * @param {() => Promise<void>} onWait
     */
    async callWaiting(owner, name, text, onWait) {
      const { target, argument, read } = prepare(module, owner, name, text);
      wait = onWait;
      return read(await promising(callOne)(target, argument));
    },
    snapshot: () => snapshots.take(module),
    /** @param {import("./snapshot.js").Snapshot} snapshot */
    restore: (snapshot) => snapshots.restore(module, snapshot),
    /**
     * Let Pyodide finish, which gives Python `pyodide`, `js` and an event loop. It needs the whole library.
     * @param {() => void} [first] May call Python, even while another call is suspended.
     */
    finish(first) {
      finished ??= (async () => {
        // A suspended call has let go of the interpreter's lock.
        const lock = module._PyGILState_Ensure();
        first?.();
        resume.resolve(undefined);
        await pyodide;
        module._PyGILState_Release(lock);
      })();
      return finished;
    },
  };
}

function latch() {
  /** @type {any} */
  const ends = {};
  ends.promise = new Promise((resolve, reject) => Object.assign(ends, { resolve, reject }));
  return /** @type {PromiseWithResolvers<any>} */ (ends);
}

/**
 * The Python objects for a call, and what turns its result into a string and releases them.
 * @param {any} module
 * @param {string} owner
 * @param {string} name
 * @param {string} text
 */
function prepare(module, owner, name, text) {
  /** @type {number[]} */
  const held = [];
  const hold = (/** @type {number} */ object) => {
    if (!object) {
      module._PyErr_Print();
      throw new Error(`Python failed in ${owner}.${name}`);
    }
    held.push(object);
    return object;
  };
  const string = (/** @type {string} */ value) => {
    const pointer = module.stringToNewUTF8(value);
    const object = module._PyUnicode_FromString(pointer);
    module._free(pointer);
    return hold(object);
  };
  const target = hold(module._PyObject_GetAttr(hold(module._PyImport_Import(string(owner))), string(name)));
  /** @type {(result: number) => string} */
  const read = (result) => {
    const answer = module.UTF8ToString(module._PyUnicode_AsUTF8(hold(result)) >>> 0);
    for (const object of held) module._Py_DecRef(object);
    return answer;
  };
  return { target, argument: string(text), read };
}
