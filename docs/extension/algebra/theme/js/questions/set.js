/** A set of numbers, in any order. */

import { realValues, valueTex } from "../marking/values.js";
import { verdict, wrong } from "../marking/verdict.js";

const members = (text) => text.replace(/^\s*\{|\}\s*$/g, "").split(/[,;]/);
const near = (a, b) => Math.abs(a - b) <= 0.005 * Math.abs(b);

export function markText(text, key, { language }) {
  const values = (list) => members(list).map((member) => realValues(member, language)[0]);
  const [typed, right] = [values(text), values(key.shown)];
  if (!typed.every((a) => right.some((b) => near(a, b)))) return verdict(false);
  return right.every((b) => typed.some((a) => near(a, b))) ? verdict(true) : wrong("algebra.incomplete");
}

export function tex(text, _, { language }) {
  return `\\{${members(text).map((member) => valueTex(member, language))}\\}`;
}
