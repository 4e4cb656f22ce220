/** Reads a formula as students type it, into a tree. tiza/kit/formulas.py does the same for widgets. */

import { tokenise } from "./tokens.js";
import { Unreadable } from "./verdict.js";

/**
 * @typedef {object} Tree
 * @property {"number" | "variable" | "constant" | "call" | "add" | "subtract" | "multiply" | "divide" | "negate" |
 *   "power" | "logarithm" | "degrees"} op
 * @property {string} text A number's digits, or the name of a variable, a constant or a function.
 * @property {Tree[]} args
 */

const MAX_DEPTH = 30;
/** @type {Record<string, string>} */
const CLOSING = { "(": ")", "[": "]", "{": "}" };
/** @type {Record<string, string>} */
const ROOTS = { "√": "sqrt", "∛": "cbrt" };
/** What `sin^-1` and its like stand for. @type {Record<string, string>} */
const INVERSES = {
  sin: "arcsin",
  cos: "arccos",
  tan: "arctan",
  sinh: "arsinh",
  cosh: "arcosh",
  tanh: "artanh",
};

/** @param {Tree["op"]} op @param {Tree[]} args @returns {Tree} */
const node = (op, ...args) => ({ op, text: "", args });
/** @param {string} text @param {Tree} argument @returns {Tree} */
const call = (text, argument) => ({ op: "call", text, args: [argument] });

/**
 * Throws `Unreadable`.
 * @param {string} typed
 * @param {string[]} [variables]
 * @param {string[]} [wanted] Spellings of functions that stay functions even if they start with a variable.
 */
export function parse(typed, variables = [], wanted = []) {
  const parser = new Parser(tokenise(typed, variables, wanted));
  const tree = parser.sum();
  if (parser.next) throw parser.fault();
  return tree;
}

/** The tree's nodes, itself first. @param {Tree} tree @returns {Tree[]} */
export function nodes(tree) {
  return [tree, ...tree.args.flatMap(nodes)];
}

/** @param {Tree} tree */
export function variablesOf(tree) {
  return [...new Set(nodes(tree).flatMap((each) => (each.op === "variable" ? each.text : [])))];
}

/** Recursive descent, with a method for each level of precedence. */
class Parser {
  at = 0;
  depth = 0;
  /** Between two bars, the next bar closes them rather than opening others. */
  inBars = false;

  /** @param {import("./tokens.js").Token[]} tokens */
  constructor(tokens) {
    this.tokens = tokens;
  }

  get next() {
    return this.tokens.at(this.at);
  }

  /** Step over the next token if it is this sign. @param {string} sign */
  take(sign) {
    const found = this.next?.text === sign;
    if (found) this.at += 1;
    return found;
  }

  fault() {
    if (!this.next) return new Unreadable("formula.unfinished");
    if (Object.values(CLOSING).includes(this.next.text)) return new Unreadable("formula.brackets");
    return new Unreadable("formula.unexpected", { text: this.next.text });
  }

  /** @returns {Tree} */
  sum() {
    let tree = this.product();
    for (;;) {
      if (this.take("+")) tree = node("add", tree, this.product());
      else if (this.take("-")) tree = node("subtract", tree, this.product());
      else return tree;
    }
  }

  product() {
    let tree = this.signed(() => this.power());
    for (;;) {
      const factor = () => this.signed(() => this.power());
      if (this.take("*")) tree = node("multiply", tree, factor());
      else if (this.take("/")) tree = node("divide", tree, factor());
      else if (this.factorFollows()) tree = node("multiply", tree, this.power());
      else return tree;
    }
  }

  /** Whether a factor follows with no sign before it. A number does not: `x2` may be meant as x². */
  factorFollows() {
    const { next } = this;
    if (!next) return false;
    if (next.type === "number") return ")!".includes(this.tokens[this.at - 1].text);
    return (
      next.type !== "sign" ||
      next.text in CLOSING ||
      next.text in ROOTS ||
      (next.text === "|" && !this.inBars)
    );
  }

  /** @param {() => Tree} operand */
  signed(operand) {
    if (this.take("-")) return node("negate", operand());
    this.take("+");
    return operand();
  }

  /** @returns {Tree} */
  power() {
    if (++this.depth > MAX_DEPTH) throw new Unreadable("formula.too-long");
    let tree = this.primary();
    if (this.take("!")) tree = call("factorial", tree);
    if (this.take("°")) tree = node("degrees", tree);
    if (this.take("^")) {
      const exponent = this.signed(() => this.power());
      tree = node("power", tree, exponent);
    }
    this.depth -= 1;
    return tree;
  }

  /** @returns {Tree} */
  primary() {
    const token = this.next;
    if (
      !token ||
      (token.type === "sign" && !(token.text in CLOSING || token.text in ROOTS || token.text === "|"))
    ) {
      throw this.fault();
    }
    this.at += 1;
    const { type, text } = token;
    if (type === "function") return this.application(text);
    if (type !== "sign") return { op: type, text, args: [] };
    if (text in ROOTS)
      return call(
        ROOTS[text],
        this.signed(() => this.power()),
      );
    const outer = this.inBars;
    this.inBars = text === "|";
    const inner = this.sum();
    this.inBars = outer;
    if (!this.take(CLOSING[text] ?? "|")) throw this.next ? this.fault() : new Unreadable("formula.brackets");
    return text === "|" ? call("abs", inner) : inner;
  }

  /** `sin(x)`, `sin 2x`, `sin^2 x`, `sin^-1 x`, `log_2 x`, and TeX's `\frac{a}{b}`. @param {string} name */
  application(name) {
    if (name === "frac") return node("divide", this.group(), this.group());
    const base = name === "ln" && this.take("_") ? this.group() : undefined;
    const exponent = this.take("^") ? this.signed(() => this.group()) : undefined;
    const argument = this.argument();
    const inverse = exponent?.op === "negate" && exponent.args[0].text === "1";
    if (inverse && name in INVERSES) return call(INVERSES[name], argument);
    const applied = base ? node("logarithm", base, argument) : call(name, argument);
    return exponent ? node("power", applied, exponent) : applied;
  }

  /** A primary that counts towards the depth. */
  group() {
    if (++this.depth > MAX_DEPTH) throw new Unreadable("formula.too-long");
    const tree = this.primary();
    this.depth -= 1;
    return tree;
  }

  /** Without brackets it runs over variables and π, so `sin 2πt cos t` has two functions side by side. */
  argument() {
    const opening = this.next?.text ?? "";
    if (opening in CLOSING || opening === "|") return this.group();
    let tree = this.signed(() => this.power());
    while (this.next?.type === "variable" || this.next?.text === "π")
      tree = node("multiply", tree, this.power());
    return tree;
  }
}
