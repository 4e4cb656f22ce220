/** The value of typed arithmetic: a number in any spelling, or a formula with no variables. */

import Complex from "complex.js";
import { evaluate } from "./evaluate.js";
import { readings } from "./numbers.js";
import { parse, variablesOf } from "./syntax.js";
import { toTex } from "./tex.js";
import { ifReadable, Unreadable } from "./verdict.js";

/** @typedef {{value: number, low: number, high: number}} Range */

/** @param {string} text */
function arithmetic(text) {
  const tree = parse(text);
  const [name] = variablesOf(tree);
  if (name) throw new Unreadable("formula.unknown", { name });
  return tree;
}

/**
 * What `text` may mean, likeliest first. Throws `Unreadable`.
 * @param {string} text
 * @param {string} language
 * @returns {Complex[]}
 */
export function complexValues(text, language) {
  const plain = readings(text, language);
  if (plain.length > 0) return plain.map((value) => new Complex(value, 0));
  const { value, noise } = evaluate(arithmetic(text));
  if (!value.isFinite()) throw new Unreadable("formula.no-value");
  // So that sin(π) is 0, and √2² is 2.
  const tidy = (/** @type {number} */ part) => {
    if (Math.abs(part) < noise / 10) return 0;
    return Number.isInteger(part) ? part : Number(part.toPrecision(13));
  };
  return [new Complex(tidy(value.re), tidy(value.im)), value];
}

/** As `complexValues`, where only a real number will do. @param {string} text @param {string} language */
export function realValues(text, language) {
  const values = complexValues(text, language);
  if (values[0].im !== 0) throw new Unreadable("formula.no-value");
  return values.map((value) => value.re);
}

/** @param {number} value @param {Range} range */
export function within(value, { low, high }) {
  return low <= value && value <= high;
}

/** Whether `z` is near enough to a key's complex number. @param {Complex} z @param {{re: Range, im: Range}} key */
export function withinComplex(z, { re, im }) {
  return within(z.re, re) && within(z.im, im);
}

/** TeX for how `text` is read. Throws `Unreadable`. @param {string} text @param {string} language */
export function valueTex(text, language) {
  const [plain] = readings(text, language);
  if (plain === undefined) return toTex(arithmetic(text));
  const tree = ifReadable(() => arithmetic(text));
  const agrees = tree && Math.abs(evaluate(tree).value.re - plain) <= 1e-12 * Math.abs(plain);
  return toTex(agrees ? tree : parse(String(plain)));
}
