/** A formula's tree as TeX, to show how it was read. */

import { splitName } from "./tokens.js";

/** @typedef {import("./syntax.js").Tree} Tree */

const SUMS = ["add", "subtract"];
/** Functions that are written around their argument. @type {Record<string, string[]>} */
const AROUND = {
  sqrt: ["\\sqrt{", "}"],
  cbrt: ["\\sqrt[3]{", "}"],
  abs: ["\\left|", "\\right|"],
  floor: ["\\left\\lfloor ", "\\right\\rfloor "],
  ceil: ["\\left\\lceil ", "\\right\\rceil "],
};

/** @param {string} inner */
const bracketed = (inner) => `\\left(${inner}\\right)`;

/** A term or a factor that follows another. @param {Tree} tree */
function following(tree) {
  const inner = toTex(tree);
  return SUMS.includes(tree.op) || inner.startsWith("-") ? bracketed(inner) : inner;
}

/** @param {Tree} tree */
function leading(tree) {
  return SUMS.includes(tree.op) ? bracketed(toTex(tree)) : toTex(tree);
}

/** What a power or a factorial applies to. @param {Tree} tree */
function operand(tree) {
  const simple = tree.op === "number" ? /^[\d.]+$/.test(tree.text) : tree.args.length === 0;
  return simple || tree.text === "abs" ? toTex(tree) : bracketed(toTex(tree));
}

/** @param {string} name */
const word = (name) => (name.length > 1 ? `\\mathit{${name.replaceAll("_", "\\_")}}` : name);

/** @type {Record<Tree["op"], (args: Tree[], text: string) => string>} */
const WRITERS = {
  number: (_, text) =>
    text.replace(/ (\d+)\/(\d+)/, "\\tfrac{$1}{$2}").replace(/[eE]\+?(-?)0*(\d+)/, "\\times 10^{$1$2}"),
  variable(_, text) {
    const [base, subscript] = splitName(text);
    return subscript ? `${word(base)}_{${word(subscript)}}` : word(base);
  },
  constant: (_, text) => (text === "π" ? "\\pi " : text),
  call([argument], name) {
    if (name === "factorial") return `${operand(argument)}!`;
    if (name in AROUND) return AROUND[name].join(toTex(argument));
    const [, letters, base] = /** @type {string[]} */ (name.match(/(\D+)(\d*)/));
    return `\\operatorname{${letters}}${base && `_{${base}}`}${bracketed(toTex(argument))}`;
  },
  add: ([a, b]) => `${toTex(a)}+${following(b)}`,
  subtract: ([a, b]) => `${toTex(a)}-${following(b)}`,
  multiply([a, b]) {
    const second = following(b);
    return `${leading(a)}${/^(\d|\.|\\frac)/.test(second) ? "\\cdot " : "\\,"}${second}`;
  },
  divide: ([a, b]) => `\\frac{${toTex(a)}}{${toTex(b)}}`,
  negate: ([a]) => `-${following(a)}`,
  power: ([base, exponent]) => `${operand(base)}^{${toTex(exponent)}}`,
  logarithm: ([base, a]) => `\\log_{${toTex(base)}}${bracketed(toTex(a))}`,
  degrees: ([a]) => `${operand(a)}^\\circ `,
};

/** @param {Tree} tree @returns {string} */
export function toTex(tree) {
  return WRITERS[tree.op](tree.args, tree.text);
}
