/** The value of a formula's tree, and how far rounding may have moved it. */

import Complex from "complex.js";

/** @typedef {import("./syntax.js").Tree} Tree */

/** Each intermediate result is disturbed by this share, some hundreds of times its own rounding error. */
const DISTURBANCE = 1e-13;
const LARGEST_FACTORIAL = 170;
const ODD_ROOTS = [3, 5, 7, 9];

/** @type {Record<string, Complex>} */
const CONSTANTS = { π: Complex.PI, e: Complex.E, i: Complex.I };

/** @param {number} value */
const real = (value) => new Complex(value, 0);

/**
 * A function that stays in the real numbers where it can.
 * @param {(x: number) => number} onReals
 * @param {(z: Complex) => Complex} [elsewhere]
 * @returns {(z: Complex) => Complex}
 */
function extended(onReals, elsewhere = () => Complex.NAN) {
  return (z) => {
    const value = z.im === 0 ? onReals(z.re) : Number.NaN;
    return Number.isNaN(value) ? elsewhere(z) : real(value);
  };
}

/** @param {number} n @returns {number} */
function factorial(n) {
  if (!Number.isInteger(n) || n < 0) return Number.NaN;
  if (n > LARGEST_FACTORIAL) return Number.POSITIVE_INFINITY;
  return n < 2 ? 1 : n * factorial(n - 1);
}

/** @type {Record<string, (z: Complex) => Complex>} */
const FUNCTIONS = {
  sin: extended(Math.sin, (z) => z.sin()),
  cos: extended(Math.cos, (z) => z.cos()),
  tan: extended(Math.tan, (z) => z.tan()),
  sec: (z) => FUNCTIONS.cos(z).inverse(),
  csc: (z) => FUNCTIONS.sin(z).inverse(),
  cot: (z) => FUNCTIONS.tan(z).inverse(),
  arcsin: extended(Math.asin, (z) => z.asin()),
  arccos: extended(Math.acos, (z) => z.acos()),
  arctan: extended(Math.atan, (z) => z.atan()),
  sinh: extended(Math.sinh, (z) => z.sinh()),
  cosh: extended(Math.cosh, (z) => z.cosh()),
  tanh: extended(Math.tanh, (z) => z.tanh()),
  sech: (z) => FUNCTIONS.cosh(z).inverse(),
  csch: (z) => FUNCTIONS.sinh(z).inverse(),
  coth: (z) => FUNCTIONS.tanh(z).inverse(),
  arsinh: extended(Math.asinh, (z) => z.asinh()),
  arcosh: extended(Math.acosh, (z) => z.acosh()),
  artanh: extended(Math.atanh, (z) => z.atanh()),
  exp: extended(Math.exp, (z) => z.exp()),
  ln: extended(Math.log, (z) => z.log()),
  log10: extended(Math.log10, (z) => z.log().div(Math.LN10)),
  log2: extended(Math.log2, (z) => z.log().div(Math.LN2)),
  sqrt: extended(Math.sqrt, (z) => z.sqrt()),
  cbrt: extended(Math.cbrt, (z) => z.pow(1 / 3)),
  abs: (z) => real(z.abs()),
  sign: extended(Math.sign),
  floor: extended(Math.floor),
  ceil: extended(Math.ceil),
  factorial: extended(factorial),
};

/** As at school, an odd root of a negative number is real: (−8)^(1/3) is −2. @param {Complex} base @param {Complex} exponent */
function power(base, exponent) {
  if (base.im !== 0 || exponent.im !== 0) return base.pow(exponent);
  const value = base.re ** exponent.re;
  if (!Number.isNaN(value)) return real(value);
  const numerator = [1, ...ODD_ROOTS]
    .map((root) => exponent.re * root)
    .find((product) => Math.abs(product - Math.round(product)) < 1e-9);
  if (numerator === undefined) return base.pow(exponent);
  return real((-1) ** Math.round(numerator) * (-base.re) ** exponent.re);
}

/** @type {Record<Tree["op"], (args: Complex[], text: string, point: Record<string, number>) => Complex>} */
const OPERATIONS = {
  number(_, text) {
    const [whole, top = 0, bottom = 1] = text.split(/[ /]/).map(Number);
    return real(whole + top / bottom);
  },
  variable: (_, text, point) => real(point[text]),
  constant: (_, text) => CONSTANTS[text],
  call: ([z], text) => FUNCTIONS[text](z),
  add: ([a, b]) => a.add(b),
  subtract: ([a, b]) => a.sub(b),
  multiply: ([a, b]) => a.mul(b),
  divide: ([a, b]) => a.div(b),
  negate: ([z]) => z.neg(),
  power: ([base, exponent]) => power(base, exponent),
  logarithm: ([base, z]) => FUNCTIONS.ln(z).div(FUNCTIONS.ln(base)),
  degrees: ([z]) => z.mul(Math.PI / 180),
};

/** Numbers from 0 to 1 that are the same on every run, so that a verdict is too. */
export function sequence(seed = 20_240_229) {
  let state = seed;
  return () => {
    state = (state * 48_271) % 0x7fffffff;
    return state / 0x7fffffff;
  };
}

/**
 * `noise` is well above the rounding error of `value`. `complex` tells whether any step left the real numbers.
 * @param {Tree} tree
 * @param {Record<string, number>} [point] The values of the variables.
 */
export function evaluate(tree, point = {}) {
  let complex = false;
  const random = sequence();
  /** @param {Tree} each @param {number} disturbance @returns {Complex} */
  const visit = (each, disturbance) => {
    const args = each.args.map((arg) => visit(arg, disturbance));
    const z = OPERATIONS[each.op](args, each.text, point);
    complex ||= z.im !== 0 && z.isFinite() && !disturbance;
    const exact = Number.isSafeInteger(z.re) && Number.isSafeInteger(z.im);
    const factor = exact ? 1 : 1 + disturbance * (2 * random() - 1);
    // Adding 0 turns −0 into 0, which would otherwise choose the other side of a branch cut.
    return new Complex(z.re * factor + 0, z.im * factor + 0);
  };
  const value = visit(tree, 0);
  const errors = [1, 2, 3].map(() => visit(tree, DISTURBANCE).sub(value).abs());
  return { value, noise: Math.max(...errors), complex };
}
