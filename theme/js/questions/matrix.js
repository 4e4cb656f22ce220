/** A vector or a matrix, perhaps up to a scale. A vector may be typed as a row or as a column. */

import Complex from "complex.js";
import { grids } from "../marking/grid.js";
import { MAX_LENGTH } from "../marking/tokens.js";
import { complexValues, valueTex, withinComplex } from "../marking/values.js";
import { ifReadable, Unreadable, verdict, wrong } from "../marking/verdict.js";

/**
 * @typedef {import("../marking/values.js").Range} Range
 * @typedef {{shape: number[], entries: {re: Range, im: Range}[], upTo?: string}} Key Its entries go row by row.
 * @typedef {import("../marking/marker.js").Context} Context
 */

/** The likeliest reading that has the key's shape, or else the one with most entries. @param {string} text @param {Key} key @param {string} language */
function read(text, { shape }, language) {
  if (text.length > 2 * MAX_LENGTH) throw new Unreadable("formula.too-long");
  const readable = grids(text).flatMap(({ rows, factor }) => {
    const values = ifReadable(() => {
      const [scale] = complexValues(factor || "1", language);
      return rows.flat().map((entry) => complexValues(entry, language)[0].mul(scale));
    });
    const [height, width] = [rows.length, rows[0].length];
    const fits =
      shape.length === 1
        ? Math.min(height, width) === 1 && height * width === shape[0]
        : height === shape[0] && width === shape[1];
    return values ? { rows, factor, values, fits } : [];
  });
  const best =
    readable.find(({ fits }) => fits) ?? readable.sort((a, b) => b.values.length - a.values.length)[0];
  if (!best) throw new Unreadable(shape.length === 1 ? "answer.vector" : "answer.matrix");
  return best;
}

/** `values`, scaled to come as near to the key as they can. @param {Complex[]} values @param {Complex[]} key */
function rescaled(values, key) {
  const dot = (/** @type {Complex[]} */ other) =>
    values.reduce((sum, z, at) => sum.add(z.conjugate().mul(other[at])), Complex.ZERO);
  const factor = dot(key).div(dot(values));
  return values.map((z) => z.mul(factor));
}

/** @param {string} text @param {Key} key @param {Context} context */
export function markText(text, key, { language }) {
  const { values, fits } = read(text, key, language);
  const [rows, columns] = key.shape;
  if (!fits) return columns ? wrong("answer.shape", { rows, columns }) : wrong("answer.length", { rows });
  if (!key.upTo) return verdict(values.every((z, at) => withinComplex(z, key.entries[at])));

  const right = key.entries.map(({ re, im }) => new Complex(re.value, im.value));
  const noise = 1e-9 * Math.max(...right.map((z) => z.abs()));
  // Whole numbers are not rounded, so (100, 201) is no multiple of (1, 2).
  const exact = [...values, ...right].every((z) => Number.isInteger(z.re) && Number.isInteger(z.im));
  const reach = key.entries.map(({ re, im }) =>
    exact ? 0 : Math.max(re.high - re.value, im.high - im.value),
  );
  return verdict(rescaled(values, right).every((z, at) => z.sub(right[at]).abs() <= reach[at] + noise));
}

/** @param {string} text @param {Key} key @param {Context} context */
export function tex(text, key, { language }) {
  const { rows, factor } = read(text, key, language);
  const lines = rows.map((row) => row.map((entry) => valueTex(entry, language)));
  const grid =
    lines.length === 1
      ? `\\left(${lines[0].join(",\\;")}\\right)`
      : `\\begin{pmatrix}${lines.map((line) => line.join("&")).join("\\\\")}\\end{pmatrix}`;
  return (
    (factor && valueTex(`(${factor})`, language).replace(/^(.*[^{^][+-].*)$/, "\\left($1\\right)")) + grid
  );
}
