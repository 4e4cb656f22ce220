/** The page's marker, for the build. Each line of input is a JSON list of calls `[method, ...arguments]`. */

import { createRequire } from "node:module";
import { createInterface } from "node:readline";
import { Marker } from "../js/marking/marker.js";

const require = createRequire(import.meta.url);
/** @type {any} */
const marker = new Marker((name) => require(`../js/questions/${name}.js`));

for await (const line of createInterface({ input: process.stdin })) {
  try {
    const results = JSON.parse(line).map((/** @type {any[]} */ [method, ...args]) => marker[method](...args));
    process.stdout.write(`${JSON.stringify({ results })}\n`);
  } catch (error) {
    process.stdout.write(`${JSON.stringify({ error: String(error).split("\n")[0] })}\n`);
  }
}
