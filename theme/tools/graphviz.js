/** Draws a list of Graphviz diagrams. Its argument is the folder of the `graphviz` toolset. */

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

const { instance } = createRequire(join(process.argv[2], "package.json"))("@viz-js/viz");
const drawings = [];
for (const { source, layout } of JSON.parse(readFileSync(0, "utf8"))) {
  // Graphviz counts lines on from one diagram to the next, so each has an instance of its own.
  const { output, errors } = (await instance()).render(source, { format: "svg", engine: layout || "dot" });
  drawings.push(output ? { svg: output } : { error: errors[0]?.message ?? "it is empty" });
}
console.log(JSON.stringify(drawings));
