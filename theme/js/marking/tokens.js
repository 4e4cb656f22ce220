/** Cuts a typed formula into numbers, names and signs. tiza/kit/formula_tokens.py does the same for widgets. */

import { Unreadable } from "./verdict.js";

/**
 * @typedef {object} Token
 * @property {"number" | "variable" | "constant" | "function" | "sign"} type
 * @property {string} text
 */

export const MAX_LENGTH = 200;

const GREEK_NAMES =
  "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho varsigma sigma tau upsilon phi chi psi omega";
/** Each Greek letter, by its name. */
const GREEK = new Map(
  GREEK_NAMES.split(" ").flatMap((name, index) => {
    const letter = String.fromCharCode("α".charCodeAt(0) + index);
    const capitalised = name[0].toUpperCase() + name.slice(1);
    return /** @type {[string, string][]} */ ([
      [name, letter],
      [capitalised, letter.toUpperCase()],
    ]);
  }),
);

/** Each function, followed by its other spellings. */
const SPELLINGS =
  "sin sen, cos, tan tg, sec, csc cosec, cot cotg ctg cotan, arcsin asin arcsen, arccos acos, arctan atan arctg, " +
  "sinh senh, cosh, tanh tgh, sech, csch, coth, arsinh asinh arcsinh, arcosh acosh arccosh, artanh atanh arctanh, " +
  "exp, ln log, log10 lg, log2, sqrt raiz raíz, cbrt, abs, sign sgn, floor, ceil, factorial, frac dfrac";
export const FUNCTIONS = new Map(
  SPELLINGS.split(", ").flatMap((group) => group.split(" ").map((name) => [name, group.split(" ")[0]])),
);

const MIXED_NUMBER = /^\d+ \d{1,2}\/\d+(?![\d.,^])/;
const NUMBER = /^(?:\d{1,3}(?: \d{3}(?!\d))+(?:[.,]\d+)?|\d+(?:[.,]\d+|\.)?|[.,]\d+)(?:[eE][+-]?\d+)?/;
const NAME = /\p{L}[\p{L}\d]*(?:_[\p{L}\d]+)*/gu;

/** The same formula in plain characters, whichever keyboard or program it came from. @param {string} typed */
export function normalise(typed) {
  return typed
    .replace(/[⁺⁻]?[⁰¹²³⁴-⁹ⁿˣ]+/g, "^($&)")
    .replace(/[₀-₉]+/g, "_$&")
    .replace(/(?<=\d) ?([¼-¾⅐-⅞])|[¼-¾⅐-⅞]/g, (all, mixed) => (mixed ? ` ${mixed}` : `(${all})`))
    .replace(/[º˚]/g, "°")
    .normalize("NFKC")
    .replace(/\p{Cf}|\$|\\left|\\right|\b(?:np|numpy|math)\./gu, "")
    .replace(/[\p{Pd}−]/gu, "-")
    .replace(/[⁄∕÷]/g, "/")
    .replace(/\*\*|ˆ/g, "^")
    .replace(/[×·⋅∙∗]|\\cdot|\\times/g, "*")
    .replace(/_\{(\w+)\}/g, "_$1")
    .replace(/\\,?|\s/g, " ")
    .replace(/ +/g, " ")
    .trim();
}

/** A variable's base and subscript: `theta0` and `θ_0` both give θ and 0. @param {string} name */
export function splitName(name) {
  const [, base, subscript] = /** @type {string[]} */ (name.match(/^(\p{L}*)_?(.*)$/u));
  return [GREEK.get(base) ?? base, subscript];
}

/** The one spelling by which a variable is known. @param {string} name */
export function canonical(name) {
  return splitName(name).filter(Boolean).join("_");
}

/**
 * The variables of an author's formula: its names, each taken whole unless it is made of the others, as `xy` is
 * in `x^2 + xy + y^2`.
 * @param {string} formula
 */
export function freeNames(formula) {
  const text = withoutLeftSide(normalise(formula)).replace(/(?<=\d)[eE][+-]?\d+|log_/g, " ");
  const names = [...new Set(text.match(NAME))].filter(
    (name) => !FUNCTIONS.has(name) && !["e", "i", "pi", "π"].includes(name),
  );
  const pieces = [...names, ...FUNCTIONS.keys(), "pi", "π", "e"];
  const compound = (/** @type {string} */ name) =>
    !GREEK.has(name) && new RegExp(`^(?:${pieces.filter((piece) => piece !== name).join("|")})+$`).test(name);
  return [...new Set(names.filter((name) => !compound(name)).map(canonical))];
}

/** Students begin with `y =` or `f'(x) =`. @param {string} text */
function withoutLeftSide(text) {
  return text.replace(/^(?:\p{L}[\p{L}\d_'’/]* ?(?:\([\p{L}, ]+\))? ?)?[=≈] ?/u, "");
}

/**
 * Every name that may be typed, longest first.
 * @param {string[]} variables
 * @param {string[]} wanted Spellings of functions that a variable must not take over.
 */
function vocabulary(variables, wanted) {
  /** @type {Map<string, Token>} */
  const names = new Map();
  for (const [spelling, text] of FUNCTIONS) {
    for (const form of [spelling, spelling.toUpperCase(), spelling[0].toUpperCase() + spelling.slice(1)]) {
      // Where `a` is a variable, `acos(t)` is a times a cosine; and `tg` may be t times g.
      const product =
        variables.includes(form[0]) && (FUNCTIONS.has(form.slice(1)) || variables.includes(form.slice(1)));
      if (!product || wanted.includes(form)) names.set(form, { type: "function", text });
    }
  }
  const constants = { pi: "π", Pi: "π", PI: "π", π: "π", e: "e", i: "i", j: "i" };
  for (const [spelling, text] of Object.entries(constants)) names.set(spelling, { type: "constant", text });
  for (const text of variables) {
    const [base, subscript] = splitName(text);
    const spelled = [...GREEK].filter(([, letter]) => letter === base).map(([name]) => name);
    for (const start of [base, ...spelled]) {
      for (const end of subscript ? [`_${subscript}`, subscript] : [""]) {
        names.set(start + end, { type: "variable", text });
      }
    }
  }
  return [...names].sort(([a], [b]) => b.length - a.length);
}

/**
 * A letter that is none of `variables` is a variable too, unless it stands in a word.
 * @param {string} typed
 * @param {string[]} variables
 * @param {string[]} wanted
 * @returns {Token[]}
 */
export function tokenise(typed, variables, wanted) {
  if (typed.length > MAX_LENGTH) throw new Unreadable("formula.too-long");
  const text = withoutLeftSide(normalise(typed));
  const names = vocabulary(variables, wanted);
  /** @type {Token[]} */
  const tokens = [];
  for (let at = 0; at < text.length; ) {
    const rest = text.slice(at);
    const mixed = ["^", "/"].includes(tokens.at(-1)?.text ?? "") ? null : rest.match(MIXED_NUMBER);
    const number = (mixed ?? rest.match(NUMBER))?.[0];
    const known = names.find(([spelling]) => rest.startsWith(spelling));
    if (number) {
      tokens.push({ type: "number", text: mixed ? number : number.replaceAll(" ", "").replace(",", ".") });
    } else if (known) {
      tokens.push(known[1]);
    } else if (/^x ?10 ?\^/.test(rest) && tokens.at(-1)?.type === "number") {
      tokens.push({ type: "sign", text: "*" });
    } else if (/^\p{L}/u.test(rest)) {
      const word = `${text.slice(0, at).match(/\p{L}*$/u)}${rest.match(/^\p{L}*/u)}`;
      if (word.length > 2) throw new Unreadable("formula.unknown", { name: word });
      tokens.push({ type: "variable", text: rest[0] });
    } else if (rest[0] !== " ") {
      tokens.push({ type: "sign", text: String.fromCodePoint(rest.codePointAt(0) ?? 0) });
    }
    at += (number ?? known?.[0])?.length ?? 1;
  }
  return tokens;
}
