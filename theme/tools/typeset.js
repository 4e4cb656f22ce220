/** The build's KaTeX. */

import katex from "katex";
import "katex/contrib/mhchem";
import { define, typeset, typesetPlaceholders } from "../js/typeset.js";
import { answerJobs } from "./jobs.js";

/** @type {Map<string, import("../js/typeset.js").Macros>} */
const scopes = new Map();

/**
 * The book's macros, and those of a page's earlier formulas.
 * @param {string[]} definitions
 * @returns {import("../js/typeset.js").Macros}
 */
function scope(definitions) {
  const key = definitions.join("\0");
  let macros = scopes.get(key);
  if (!macros) {
    macros = scope(definitions.slice(0, -1));
    try {
      macros = define(katex, definitions.at(-1) ?? "", macros);
    } catch {
      // The defining formula is a job of its own, and is reported there.
    }
    scopes.set(key, macros);
  }
  return macros;
}

/** @param {any} error */
function explain(error) {
  return error instanceof RangeError ? "it is nested too deeply" : String(error.rawMessage ?? error.message);
}

await answerJobs(([mode, source, definitions], macros) => {
  scopes.set("", macros);
  if (mode === "html") {
    let problem = "";
    const html = typesetPlaceholders(katex, source, macros, (tex, error) => {
      problem ||= `${explain(error)}, in ${tex}`;
    });
    return [html, problem];
  }
  try {
    return [typeset(katex, source, mode === "display", scope(definitions)), ""];
  } catch (error) {
    return ["", explain(error)];
  }
});
