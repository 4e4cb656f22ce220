/** Reads a number in any of its usual spellings. tiza/kit/typed_numbers.py does the same for widgets. */

const MAX_LENGTH = 100;
const SUPERSCRIPT = /[⁺⁻]?[⁰¹²³⁴-⁹]+/g;
const VULGAR_FRACTION = /[¼-¾⅐-⅞]/g;
const EXPONENT = /^(.+?) ?(?:e|[x×*·⋅] ?10 ?(?:\^|\*\*)) ?\(?([+-]? ?\d+)\)?$/;

/**
 * What `typed` may mean, likeliest first; empty if it is no number. `1,167` is 1.167, and in English also 1167.
 * @param {string} typed
 * @param {string} language
 * @returns {number[]}
 */
export function readings(typed, language) {
  const text = typed
    .replace(SUPERSCRIPT, "^$&")
    .replace(VULGAR_FRACTION, " $&")
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\p{Cf}/gu, "")
    .replace(/[\p{Pd}−]/gu, "-")
    .replace(/[⁄∕÷]/g, "/")
    .replace(/['’]| \u0301/g, "'")
    .replace(/\s+/g, " ")
    .replace(/ ?([.,/]) ?/g, "$1")
    .replace(/^ ?[=≈]/, "")
    .trim();
  if (text.length > MAX_LENGTH) return [];
  const thousands = (1.5).toLocaleString(language).includes(",") ? "." : ",";
  const bare = text.replace(/ ?%$/, "");
  const values = [signed(bare, ""), signed(bare, thousands)];
  const all =
    bare === text ? values : [...values.map((value) => Number(`${value}e-2`) || value / 100), ...values];
  return [...new Set(all.filter(Number.isFinite))];
}

/**
 * @param {string} text
 * @param {string} thousands The mark that, alone before three digits, separates thousands; or "".
 * @returns {number}
 */
function signed(text, thousands) {
  const [, sign, rest] = /** @type {string[]} */ (text.match(/^([+-]?) ?(.*)$/));
  return (sign === "-" ? -1 : 1) * magnitude(rest, thousands);
}

/** @param {string} text @param {string} thousands */
function magnitude(text, thousands) {
  const bracketed = text.match(/^\(([^()]*)\)$/);
  if (bracketed) return signed(bracketed[1].trim(), thousands);
  const mixed = text.match(/^(\d+) (\d{1,2})\/(\d+)$/);
  if (mixed) return Number(mixed[1]) + Number(mixed[2]) / Number(mixed[3]);
  const fraction = text.match(/^([^/]+)\/([^/]+)$/);
  if (fraction) return signed(fraction[1], thousands) / signed(fraction[2], thousands);
  const [, mantissa, exponent] = text.replace(/^10 ?\^/, "1×$&").match(EXPONENT) ?? ["", text, "0"];
  return Number(`${decimal(mantissa, thousands)}e${exponent.replace(" ", "")}`);
}

/**
 * Plain digits with at most a decimal point, or "" if `spaced` is not a decimal number.
 * @param {string} spaced
 * @param {string} thousands
 */
function decimal(spaced, thousands) {
  const text = spaced.replace(/(?<=\d) (?=\d{3}(?!\d))|(?<=[.,](\d{3} )*\d{3}) (?=\d\d?$)/g, "");
  const grouped = text.match(/^([1-9]\d{0,2}([.,'])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,'](\d*))?$/);
  const simple = /^(\d+[.,']?\d*|[.,]\d+)$/.test(text);
  if (grouped && (!simple || grouped[2] === thousands))
    return `${grouped[1].replace(/\D/g, "")}.${grouped[3] ?? ""}`;
  return simple ? text.replace(/[,']/, ".") : "";
}
