/** Runs `tiza/pyodide/inside/compiler.py` in Pyodide. Arguments: the script, the wasm, an archive, the output. */

import "./as-worker.js";
import { openAsBlob } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import process from "node:process";
import { startEngine } from "../js/python/engine.js";

const [script, wasm, library, output] = process.argv.slice(2);
const engine = await startEngine(
  { script: readFile(script, "utf8"), wasm: (await openAsBlob(wasm)).stream(), library: readFile(library) },
  // The first keeps the bytes the same in every run. The second leaves out columns, a quarter of the size.
  { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" },
);
await writeFile(output, engine.FS.readFile(engine.call("compiler", "main", "/job")));
process.exit();
