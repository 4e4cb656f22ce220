/** Reads a typed vector or matrix. A comma may part its entries or be a decimal mark, so there may be several readings. */

import { normalise } from "./tokens.js";

/**
 * @typedef {object} Grid
 * @property {string[][]} rows Of entries, as typed.
 * @property {string} factor That multiplies them all, as in `(1, 1)/√2`; or "".
 */

/** In the order in which they are tried. A space parts entries only where no operator is beside it. */
const SEPARATORS = [/^ ?; ?/, /^ ?, /, /^ ?, ?/, /^ (?![*/^)\]]|[+-] )/];

/** The pieces of `text` between separators that are outside all brackets. @param {string} text @param {RegExp} separator */
function split(text, separator) {
  const pieces = [""];
  let depth = 0;
  for (let at = 0; at < text.length; at++) {
    const found = depth === 0 && !/[-+*/^]$/.test(text.slice(0, at)) && text.slice(at).match(separator);
    if (found) {
      pieces.push("");
      at += found[0].length - 1;
    } else {
      depth += Number("([{".includes(text[at])) - Number(")]}".includes(text[at]));
      pieces[pieces.length - 1] += text[at];
    }
  }
  return pieces;
}

/** Where each outermost pair of brackets opens and closes. @param {string} text */
function brackets(text) {
  const pairs = [];
  let [depth, start] = [0, 0];
  for (let at = 0; at < text.length; at++) {
    if ("([{".includes(text[at]) && depth++ === 0) start = at;
    if (")]}".includes(text[at]) && --depth === 0) pairs.push([start, at]);
  }
  return pairs;
}

/** The ways to read what stands inside the outer brackets. @param {string} text @returns {string[][][]} */
function layouts(text) {
  const pairs = brackets(text);
  const between = pairs.reduceRight((rest, [start, end]) => rest.slice(0, start) + rest.slice(end + 1), text);
  const rowLists = [[text], split(text, SEPARATORS[0])];
  if (pairs.length > 0 && /^[,; ]*$/.test(between)) {
    rowLists.unshift(pairs.map(([start, end]) => text.slice(start + 1, end).trim()));
  }
  return rowLists.flatMap((rows) => SEPARATORS.map((separator) => rows.map((row) => split(row, separator))));
}

/** Every way to read `typed` as a rectangle of entries, likeliest first. @param {string} typed @returns {Grid[]} */
export function grids(typed) {
  const whole = normalise(typed.replace(/ᵀ/g, "^T").replace(/[⟨<]/g, "(").replace(/[⟩>]/g, ")"));
  const text = whole.replace(/^\p{L}?\w* ?= ?/u, "").replace(/(?<=[)\]]) ?(\^ ?[Tt]|')$/, "");
  const transposed = /[)\]] ?(\^ ?[Tt]|')$/.test(whole);
  const bracketed = brackets(text).flatMap(([start, end]) => {
    const [before, after] = [text.slice(0, start).replace(/[* ]+$/, ""), text.slice(end + 1).trim()];
    if (!/^($|[*/])/.test(after) || /[,;] |[\p{L}√]$(?<!π|pi|\bi)/u.test(before)) return [];
    const factor = before || after ? `(${/^[+-]?$/.test(before) ? `${before}1` : before})${after}` : "";
    return layouts(text.slice(start + 1, end).trim()).map((rows) => ({ rows, factor }));
  });
  return [...bracketed, ...layouts(text).map((rows) => ({ rows, factor: "" }))]
    .filter(({ rows }) => rows.every((row) => row.length === rows[0].length))
    .map(({ rows, factor }) => ({
      rows: transposed ? rows[0].map((_, column) => rows.map((row) => row[column])) : rows,
      factor,
    }));
}
