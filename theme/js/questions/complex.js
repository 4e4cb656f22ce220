/** A complex number, typed as `1 - 2i`, `2e^(iπ/3)` or `2∠60°`. */

import { complexValues, valueTex, withinComplex } from "../marking/values.js";
import { verdict } from "../marking/verdict.js";

/**
 * @typedef {Parameters<typeof withinComplex>[1]} Key
 * @typedef {import("../marking/marker.js").Context} Context
 */

/** @param {string} text */
const exponential = (text) => text.replace(/^(.+?)(?:∠|cis)(.+)$/, "($1)e^(i($2))");

/** @param {string} text @param {Key} key @param {Context} context */
export function markText(text, key, { language }) {
  return verdict(complexValues(exponential(text), language).some((z) => withinComplex(z, key)));
}

/** @param {string} text @param {Key} _ @param {Context} context */
export function tex(text, _, { language }) {
  return valueTex(exponential(text), language);
}
