/** Chooses the points at which two formulas are compared. */

import { evaluate, sequence } from "./evaluate.js";
import { nodes, parse } from "./syntax.js";
import { canonical } from "./tokens.js";
import { Unreadable } from "./verdict.js";

/**
 * @typedef {{low: number, high: number, integer: boolean, excluded: number[]}} Interval
 * @typedef {Record<string, number>} Point
 */

const POINTS = 60;
const FEWEST_POINTS = 12;
const TRIES = 600;
/** How far from 0, or from the end of a half-line, values lie. */
const REACHES = [1, 3, 3, 10, 30];
/** For a formula that has no value so near, such as √(x − 500). */
const FAR_REACHES = [1e-3, 0.1, 1, 300, 1e4];

/** @returns {Interval} */
const everywhere = () => ({ low: -Infinity, high: Infinity, integer: false, excluded: [] });

/**
 * Reads an author's `x > 0, 0 < t <= pi, n integer`. A clause with no sign may list names: `m n integer`.
 * @param {string} text
 * @param {string[]} variables
 */
export function readDomain(text, variables) {
  const domain = Object.fromEntries(variables.map((name) => [name, everywhere()]));
  for (const clause of text.split(/[,;]/).filter((each) => each.trim())) {
    const fault = new Unreadable("formula.bad-domain", { text: clause.trim() });
    const intervalOf = (/** @type {string} */ name) =>
      variables.includes(canonical(name)) ? domain[canonical(name)] : undefined;
    const integers = clause
      .match(/^(.*) integers? *$/)?.[1]
      .trim()
      .split(/ +/);
    for (const name of integers ?? []) {
      if (!intervalOf(name)) throw fault;
      domain[canonical(name)].integer = true;
    }
    if (integers) continue;
    const parts = clause.split(/([<>]=?|[≤≥])/).map((part) => part.trim());
    if (parts.length < 3) throw fault;
    for (let at = 1; at < parts.length; at += 2) {
      const [left, sign, right] = parts.slice(at - 1, at + 2);
      const interval = intervalOf(left) ?? intervalOf(right);
      const bound = evaluate(parse(intervalOf(left) ? right : left)).value.re;
      if (!interval || !Number.isFinite(bound)) throw fault;
      interval[/[<≤]/.test(sign) === Boolean(intervalOf(left)) ? "high" : "low"] = bound;
      if (/^[<>]$/.test(sign)) interval.excluded.push(bound);
    }
  }
  return domain;
}

/** @param {Interval} interval @param {number} reach @param {() => number} random */
function draw({ low, high }, reach, random) {
  if (Number.isFinite(high - low)) return low + (high - low) * random();
  if (Number.isFinite(low)) return low + reach * random();
  if (Number.isFinite(high)) return high - reach * random();
  return reach * (2 * random() - 1);
}

/**
 * Points of the domain where the key has a value, which must be real unless the key is written with i.
 * A key such as (−1)ⁿ, which has almost none, is tried at whole numbers.
 * @param {import("./syntax.js").Tree} key
 * @param {Record<string, Interval>} domain
 * @returns {Point[]}
 */
export function samplePoints(key, domain) {
  const imaginary = nodes(key).some(({ op, text }) => op === "constant" && text === "i");
  const random = sequence();
  /** @param {number[]} reaches @param {boolean} integers */
  const sample = (reaches, integers) => {
    const points = [];
    for (let count = 0; count < TRIES && points.length < POINTS; count++) {
      /** @type {Point} */
      const point = {};
      let inside = true;
      for (const [name, interval] of Object.entries(domain)) {
        const drawn = draw(interval, reaches[Math.floor(random() * reaches.length)], random);
        const value = integers || interval.integer ? Math.round(drawn) : drawn;
        inside &&= interval.low <= value && value <= interval.high && !interval.excluded.includes(value);
        point[name] = value;
      }
      const { value, complex } = evaluate(key, point);
      if (inside && value.isFinite() && (imaginary || !complex)) points.push(point);
    }
    return points.length >= FEWEST_POINTS ? points : undefined;
  };
  const points = sample(REACHES, false) ?? sample(FAR_REACHES, false) ?? sample(REACHES, true);
  if (!points) throw new Unreadable("formula.no-domain");
  return points;
}
