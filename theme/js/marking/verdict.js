/** What marking an answer gives. */

/**
 * @typedef {object} Verdict
 * @property {"right" | "wrong" | null} result Null for what is no answer yet, which costs no attempt.
 * @property {string} [note] The key of an interface string that says why.
 * @property {Record<string, string | number>} [values] For the note's placeholders.
 * @property {string} [html] The author's hint, shown instead of the note.
 * @property {Verdict[]} [parts] Of each blank or pair.
 */

/** Thrown by a reader of typed text. Its message is the key of an interface string. */
export class Unreadable extends Error {
  /** @param {string} note @param {Record<string, string | number>} [values] */
  constructor(note, values = {}) {
    super(note);
    this.values = values;
  }
}

/**
 * What `read` returns, or undefined if the text that it reads is unreadable.
 * @template T
 * @param {() => T} read
 */
export function ifReadable(read) {
  try {
    return read();
  } catch (error) {
    if (error instanceof Unreadable) return undefined;
    throw error;
  }
}

/** @param {boolean} right @returns {Verdict} */
export function verdict(right) {
  return { result: right ? "right" : "wrong" };
}

/** @param {string} note @param {Verdict["values"]} [values] @returns {Verdict} */
export function wrong(note, values) {
  return { result: "wrong", note, values };
}

/** The verdict on an answer of several parts, all of which must be right. @param {Verdict[]} parts @returns {Verdict} */
export function together(parts) {
  const unread = parts.find((part) => !part.result);
  if (unread) return { ...unread, parts };
  const right = parts.filter((part) => part.result === "right").length;
  if (right === parts.length) return { result: "right", parts };
  return { result: "wrong", note: "answer.partly", values: { right, total: parts.length }, parts };
}
