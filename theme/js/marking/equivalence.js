/** Whether two formulas are the same function, judged by their values at many points. */

import { evaluate } from "./evaluate.js";

/**
 * @typedef {import("./syntax.js").Tree} Tree
 * @typedef {import("./domain.js").Point} Point
 * @typedef {ReturnType<typeof evaluate>} Value
 * @typedef {{typed: Value, key: Value}} Pair
 */

const EXACT = 1e-9;
/** A point proves nothing if rounding may have spoilt more than this share of the value. */
const MAX_NOISE = 1e-5;
/** The share of the points that must prove something. */
const QUORUM = 0.25;

/**
 * What a typed formula is allowed to differ by. Each finds that difference at one point, and adds it to the key.
 * @type {Record<string, (pairs: Pair[]) => ((key: Value) => Value) | undefined>}
 */
const ALLOWANCES = {
  nothing: () => (key) => key,
  constant(pairs) {
    const noise = (/** @type {Pair} */ { typed, key }) => typed.noise + key.noise;
    const best = pairs.reduce((a, b) => (noise(a) <= noise(b) ? a : b));
    const gap = best.typed.value.sub(best.key.value);
    return (key) => ({ ...key, value: key.value.add(gap), noise: key.noise + noise(best) });
  },
  scale(pairs) {
    const noise = (/** @type {Pair} */ { typed, key }) =>
      typed.noise / typed.value.abs() + key.noise / key.value.abs();
    const [best] = pairs.filter((pair) => noise(pair) < MAX_NOISE).sort((a, b) => noise(a) - noise(b));
    if (!best) return undefined;
    const factor = best.typed.value.div(best.key.value);
    return (key) => ({ ...key, value: key.value.mul(factor), noise: key.noise * factor.abs() });
  },
};

/**
 * @param {Tree} typed
 * @param {Tree} key
 * @param {Point[]} points Where the key has a value.
 * @param {{upTo?: string, tolerance?: number}} options The tolerance is relative.
 */
export function equivalent(typed, key, points, { upTo = "nothing", tolerance = EXACT }) {
  const pairs = points.flatMap((point) => {
    const pair = { typed: evaluate(typed, point), key: evaluate(key, point) };
    // √x √y passes for √(xy), as it does in class, although it is not real when both are negative.
    const excused =
      pair.typed.complex && !pair.key.complex && Object.values(point).filter((x) => x < 0).length > 1;
    return excused || !Number.isFinite(pair.typed.noise + pair.key.noise) ? [] : pair;
  });
  const adjust = pairs.length > 0 && ALLOWANCES[upTo](pairs);
  if (!adjust) return false;
  let proofs = 0;
  for (const pair of pairs) {
    const expected = adjust(pair.key);
    // A huge constant must not buy a huge tolerance.
    const size = (upTo === "constant" ? pair.key : expected).value.abs();
    const noise = expected.noise + pair.typed.noise;
    if (pair.typed.value.sub(expected.value).abs() > tolerance * size + noise) return false;
    if (noise <= MAX_NOISE * (size > pair.key.noise ? size : 1)) proofs += 1;
  }
  return proofs >= QUORUM * points.length;
}
