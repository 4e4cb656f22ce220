/** The forms that an author may require. Each takes the author's own formula as the measure. */

import { nodes, variablesOf } from "./syntax.js";

/** @typedef {import("./syntax.js").Tree} Tree */

const isSum = (/** @type {Tree} */ tree) => tree.op === "add" || tree.op === "subtract";
const varies = (/** @type {Tree} */ tree) => variablesOf(tree).length > 0;

/** @param {Tree} tree @returns {Tree[]} */
function terms(tree) {
  return isSum(tree) || tree.op === "negate" ? tree.args.flatMap(terms) : [tree];
}

/** The factors that hold a variable, with a power's base as many times as it occurs. @param {Tree} tree @returns {number} */
function countFactors(tree) {
  if (["multiply", "divide", "negate"].includes(tree.op)) {
    return tree.args.reduce((total, arg) => total + countFactors(arg), 0);
  }
  const times = tree.op === "power" && tree.args[1].op === "number" ? Number(tree.args[1].text) : 0;
  return times ? times * countFactors(tree.args[0]) : Number(varies(tree));
}

/** Whether a term still has a bracket to multiply out. Denominators and arguments may keep theirs. @param {Tree} tree @returns {boolean} */
function holdsSum(tree) {
  if (isSum(tree)) return varies(tree);
  if (tree.op === "divide" || tree.op === "power") return holdsSum(tree.args[0]);
  return (tree.op === "multiply" || tree.op === "negate") && tree.args.some(holdsSum);
}

/** @param {Tree} tree @param {(node: Tree) => boolean} test */
const count = (tree, test) => nodes(tree).filter(test).length;

/** The variables and sums in a formula: what simplifying makes fewer. @param {Tree} tree */
const size = (tree) => count(tree, (node) => node.op === "variable" || isSum(node));

/** @param {Tree} tree @returns {boolean} */
function dividesWithin(tree) {
  if (isSum(tree)) return count(tree, (node) => node.op === "divide" && varies(node.args[1])) > 0;
  if (tree.op === "divide" && count(tree.args[1], (node) => node.op === "divide") > 0) return true;
  return tree.op !== "call" && tree.args.some(dividesWithin);
}

/** @type {Record<string, (typed: Tree, key: Tree) => boolean>} */
export const FORMS = {
  expanded: (typed, key) =>
    !terms(typed).some(holdsSum) &&
    !(typed.op === "negate" && holdsSum(typed)) &&
    terms(typed).length <= terms(key).length,
  factored: (typed, key) => isSum(typed) === isSum(key) && countFactors(typed) >= countFactors(key),
  fraction: (typed) => terms(typed).length === 1 && !dividesWithin(typed),
  "partial-fractions": (typed, key) => terms(typed).filter(varies).length >= terms(key).filter(varies).length,
  simplified: (typed, key) => size(typed) <= size(key),
};
