/** Version 1 of saved progress, in storage and in an exported file. docs/progress.md describes it. */

export const VERSION = 1;
export const MAX_FILE_BYTES = 20_000_000;
const FORMAT = "tiza-progress";

/**
 * What is saved of one item, or of the reader's position in a lesson.
 * @typedef {object} Work
 * @property {number} at When it last changed, in milliseconds since 1970.
 * @property {"right" | "wrong" | null} [result] Null once a quiz is restarted.
 * @property {string[]} [chosen] Keys of options.
 * @property {Record<string, string>} [typed] By field.
 * @property {string} [said] The last answer that was checked, as plain text.
 * @property {import("./fit.js").Asked} [asked]
 * @property {number} [attempts]
 * @property {string[]} [misses] The first few wrong answers, as plain text.
 * @property {number} [seed]
 * @property {string} [numbers] Those in the statement of that draw.
 * @property {boolean} [checked] The draw on screen has been marked as typed.
 * @property {number} [revealed] How many hints and solutions have been opened.
 * @property {string | null} [code] Null once reset.
 * @property {string} [edition] Of the code from which the edit began.
 * @property {Edit[]} [others] Versions of the code that were set aside.
 * @property {{seed?: number, numbers?: string, typed?: Record<string, string>}} [solved] The answer that passed an exercise.
 * @property {string} [passed] The code that last passed the checks.
 * @property {string} [anchor]
 * @property {number} [fraction] How far down the lesson.
 *
 * @typedef {{code: string, edition?: string, current?: boolean}} Edit `current` if a translation still shows it.
 * @typedef {{page: string, item: string, work: Work}} Entry
 */

const isText = (/** @type {unknown} */ value) => typeof value === "string";
const isCount = (/** @type {any} */ value) => Number.isSafeInteger(value) && value >= 0;
const isObject = (/** @type {unknown} */ value) => value instanceof Object && !Array.isArray(value);
const listOf = (/** @type {(each: any) => boolean} */ fits) => (/** @type {unknown} */ value) =>
  Array.isArray(value) && value.every(fits);

/** @type {Record<keyof Work, (value: any) => boolean>} */
const FIELDS = {
  at: isCount,
  result: (value) => ["right", "wrong", null].includes(value),
  chosen: listOf(isText),
  typed: (value) => isObject(value) && Object.values(value).every(isText),
  said: isText,
  asked: (value) =>
    ["kind", "wording", "key", "title"].every((part) => isText(value?.[part])) &&
    listOf(listOf(isText))(value.options),
  attempts: isCount,
  misses: listOf(isText),
  seed: isCount,
  numbers: isText,
  checked: (value) => typeof value === "boolean",
  revealed: isCount,
  code: (value) => value === null || isText(value),
  edition: isText,
  others: listOf((edit) => isText(edit?.code)),
  solved: (value) => isObject(value) && isWork({ ...value, at: 0 }),
  passed: isText,
  anchor: isText,
  fraction: Number.isFinite,
};

/**
 * @param {any} value
 * @returns {value is Work}
 */
export function isWork(value) {
  const fits = Object.entries(FIELDS);
  return isObject(value) && "at" in value && fits.every(([name, ok]) => !(name in value) || ok(value[name]));
}

/** @param {string} text @returns {any} Undefined if it is not JSON. */
export function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/**
 * @typedef {object} Contents What an exported file holds.
 * @property {string} book
 * @property {string} [address] Of a book with no id.
 * @property {string} [student] The name on work that is handed in.
 * @property {number} [saved] When it was handed in.
 * @property {string} [language] In which that work was typed.
 * @property {string[]} [lessons] Those that it is limited to.
 * @property {Entry[]} entries
 */

/** @type {Record<string, (value: any) => boolean>} */
const HEADING = {
  book: isText,
  address: isText,
  student: isText,
  saved: isCount,
  language: isText,
  lessons: listOf(isText),
};

/** @param {Contents} contents */
export function toFile(contents) {
  return `${JSON.stringify({ format: FORMAT, version: VERSION, ...contents }, null, 1)}\n`;
}

/**
 * The contents of an exported file, or why it is refused.
 * @param {string} text
 * @returns {Contents | "foreign" | "newer" | "damaged"}
 */
export function fromFile(text) {
  const file = parse(text);
  if (file?.format !== FORMAT) return file === undefined && text.includes(FORMAT) ? "damaged" : "foreign";
  if (file.version > VERSION) return "newer";
  const sound = (/** @type {any} */ entry) => isText(entry?.page) && isText(entry.item) && isWork(entry.work);
  const fits = Object.entries(HEADING).every(([name, ok]) => !(name in file) || ok(file[name]));
  return file.version === VERSION && fits && listOf(sound)(file.entries) ? file : "damaged";
}
