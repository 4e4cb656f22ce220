/** A real number, typed in any spelling or as arithmetic. */

import { readings } from "../marking/numbers.js";
import { normalise } from "../marking/tokens.js";
import { realValues, valueTex, within } from "../marking/values.js";
import { Unreadable, verdict, wrong } from "../marking/verdict.js";

/**
 * @typedef {import("../marking/values.js").Range & {plain?: boolean, figures?: number, shown: string}} Key
 * @typedef {import("../marking/marker.js").Context} Context
 */

/** Digits, and perhaps a power of ten. */
const PLAIN = /^[=≈]? ?[+-]? ?([\d.,'’ ]+?) ?(?:[eE][+-]?\d+|[x*] ?10 ?\^ ?\(?[+-]?\d+\)?)?$/;

/**
 * @param {string} text
 * @param {Key} key
 * @param {Context} context
 * @param {(value: number) => number} convert Into the key's unit.
 */
export function markText(text, key, { language }, convert = (value) => value) {
  if (!/[\d\p{No}π]|pi|^\W*e\b/iu.test(text)) throw new Unreadable("answer.unreadable");
  // 30° is the answer 30 as well as π/6.
  const values = [...realValues(text, language), ...readings(text.replace(/[°º] *$/, ""), language)];
  const digits = normalise(text).match(PLAIN)?.[1];
  if ((key.plain || key.figures) && !digits) throw new Unreadable("answer.plain");
  const right = values.some((value) => within(convert(value), key));
  if (!key.figures || !digits) return verdict(right);

  const significant = digits.replace(/\D/g, "").replace(/^0+/, "");
  // The zeros that end a whole number may or may not count.
  const whole =
    !/[.,'’]/.test(digits) || readings(digits, language).some((value) => value === Number(significant));
  const fewest = whole ? significant.replace(/0+$/, "").length : significant.length;
  if (key.value === 0 || (fewest <= key.figures && key.figures <= significant.length)) return verdict(right);
  const rounded = Number(key.value.toPrecision(Math.min(Math.max(fewest, 1), 100)));
  const near = right || values.some((value) => convert(value) === rounded);
  return near ? wrong("answer.figures", { figures: key.figures }) : verdict(false);
}

/** @param {string} text @param {Key} _ @param {Context} context */
export function tex(text, _, { language }) {
  return /^\s*[-−+]?\d*[.,]?\d*\s*$/.test(text) ? "" : valueTex(text, language);
}

/** @param {import("../marking/marker.js").Response} response @param {Key} key @param {Context} context */
export function interaction({ typed }, key, { language }) {
  const text = typed?.answer ?? "";
  const values = realValues(text, language);
  const [response, correct] = [values.find((value) => within(value, key)) ?? values[0], key.value].map(
    String,
  );
  // SCORM's numbers have no exponent.
  if (`${response}${correct}`.includes("e")) return { type: "fill-in", response, correct };
  return { type: "numeric", response, correct };
}
