/** Reads a unit as people write it. The library knows the symbols; how they are put together is read here. */

import Qty from "js-quantities";
import { normalise } from "./tokens.js";
import { Unreadable } from "./verdict.js";

/** @typedef {{symbol: string, power: number}} Factor */

/** Symbols that the library spells otherwise. @type {Record<string, string>} */
const ALIASES = {
  K: "degK",
  "°K": "degK",
  "°C": "degC",
  "°F": "degF",
  "°": "deg",
  Å: "angstrom",
  au: "AU",
  ha: "hectare",
  lx: "lux",
  seg: "s",
  rev: "rotation",
  ohms: "ohm",
  newtons: "N",
  moles: "mol",
  kilo: "kg",
  kilos: "kg",
  cc: "mL",
  kmh: "kph",
};
/** Where each scale of temperature has its zero, in kelvins. @type {Record<string, number>} */
const ZEROS = { "<celsius>": 273.15, "<fahrenheit>": (459.67 * 5) / 9 };
const ANGLE = "<radian>";
const SYMBOL = /^(?:[cmi][mn]H2O|°?[\p{L}\p{Sc}]+|[°%])/u;
const EXPONENT = /^ ?\^ ?(?:\(([+-]?\d+(?:[./]\d+)?)\)|([+-]?\d+(?:\.\d+)?))|^(-?\d)/;

/** @param {string} symbol */
function lookUp(symbol) {
  if (symbol.length > 20) return null;
  const name = Object.hasOwn(ALIASES, symbol) ? ALIASES[symbol] : symbol.replace(/^K(?=.)/, "k");
  return Qty.parse(`1 ${name.replace(/^(.)K$/, "$1degK")}`);
}

/**
 * The symbols in a run of letters: `Nm` is N and m. With `apart`, so is `ms` m and s.
 * @param {string} run
 * @param {string[]} own
 * @param {boolean} apart
 * @returns {string[] | undefined}
 */
function symbolsIn(run, own, apart) {
  const whole = own.includes(run) || lookUp(run) ? [run] : undefined;
  if ((whole && !apart) || run.length > 5) return whole;
  for (let cut = run.length - 1; cut > 0; cut--) {
    const rest = lookUp(run.slice(0, cut)) && symbolsIn(run.slice(cut), [], false);
    if (rest) return [run.slice(0, cut), ...rest];
  }
  return whole;
}

/**
 * All that follows a slash divides, as in `J/mol K`, up to an asterisk. Throws `Unreadable`.
 * @param {string} text
 * @param {string[]} own Symbols that only the author's unit defines, such as €.
 * @param {boolean} apart
 * @returns {Factor[]}
 */
export function readUnit(text, own, apart = false) {
  let rest = normalise(text.replace(/[·⋅]/g, " "))
    .replace(/ per /g, "/")
    .replace(/° (?=[CFK]\b)/, "°");
  const take = (/** @type {RegExp} */ pattern) => {
    const found = rest.match(pattern);
    rest = rest.slice(found?.[0].length ?? 0);
    return found;
  };
  const exponent = () => {
    const [top, bottom = 1] = (take(EXPONENT)?.slice(1).join("") ?? "1").split("/").map(Number);
    return top / bottom;
  };
  const fault = () => new Unreadable("answer.unknown-unit", { unit: text.trim() });
  /** @returns {Factor[]} */
  const product = () => {
    const factors = [];
    let sign = 1;
    take(/^1(?= ?\/)/);
    while (rest && !take(/^ ?\)/)) {
      const separator = take(/^ ?([*/.]?) ?/)?.[1];
      if (separator === "/") sign = -1;
      if (separator === "*") sign = 1;
      if (separator === "." && !rest) break;
      const grouped = take(/^\(/) && product();
      const symbols = grouped ? [] : symbolsIn(take(SYMBOL)?.[0] ?? "?", own, apart);
      if (!symbols) throw fault();
      const power = exponent();
      factors.push(
        ...(grouped ?? []).map((factor) => ({ ...factor, power: factor.power * power * sign })),
        ...symbols.map((symbol, at) => ({ symbol, power: sign * (at === symbols.length - 1 ? power : 1) })),
      );
    }
    return factors;
  };
  const factors = product();
  if (rest || factors.length === 0) throw fault();
  return factors;
}

/** The symbols of an author's unit that the library lacks. @param {string} unit */
export function ownSymbols(unit) {
  return (unit.match(/[\p{L}\p{Sc}]+/gu) ?? []).filter((run) => !symbolsIn(run, [], false));
}

/** A unit in terms of the base units. @param {Factor[]} factors */
function measure(factors) {
  /** @type {Map<string, number>} */
  const dimension = new Map();
  let [scale, hertz] = [1, 0];
  for (const { symbol, power } of factors) {
    const unit = lookUp(symbol);
    const base = unit?.toBase() ?? { scalar: 1, numerator: [symbol], denominator: [] };
    scale *= base.scalar ** power;
    if (unit?.numerator.includes("<hertz>")) hertz += power;
    for (const name of base.numerator) dimension.set(name, (dimension.get(name) ?? 0) + power);
    for (const name of base.denominator) dimension.set(name, (dimension.get(name) ?? 0) - power);
  }
  dimension.delete("<1>");
  const alone = factors.length === 1 && factors[0].power === 1;
  return {
    dimension,
    scale,
    hertz,
    zero: (alone && ZEROS[lookUp(factors[0].symbol)?.numerator[0] ?? ""]) || 0,
  };
}

/**
 * What turns a value in one unit into the other; undefined if they measure different things.
 * @param {Factor[]} from
 * @param {Factor[]} to
 * @param {boolean} difference Of temperatures, so that 1 °C is 1 K.
 */
export function conversion(from, to, difference) {
  const [a, b] = [measure(from), measure(to)];
  const gap = (/** @type {string} */ name) => (a.dimension.get(name) ?? 0) - (b.dimension.get(name) ?? 0);
  if ([...a.dimension.keys(), ...b.dimension.keys()].some((name) => name !== ANGLE && gap(name)))
    return undefined;
  // A radian is a pure number, but a hertz counts whole turns.
  const turns = gap(ANGLE) ? (2 * Math.PI) ** (a.hertz - b.hertz) : 1;
  const shift = difference ? 0 : a.zero - b.zero;
  return (/** @type {number} */ value) => {
    const base = value * a.scale * turns + shift;
    // Rounding must not keep 32 °F from being 0 °C.
    return Math.abs(base) < 1e-12 * Math.abs(shift) ? 0 : Number((base / b.scale).toPrecision(13));
  };
}

/** @param {Factor[]} factors */
export function unitTex(factors) {
  const written = factors.map(({ symbol, power }) => {
    const name = `\\text{${symbol.replace(/[%$]/g, "\\$&")}}`;
    return power === 1 ? name : `${name}^{${power}}`;
  });
  return written.join("\\,");
}
