/** Blanks in a text, each with a key of its own. They are saved by their numbers, from 1. */

import { together } from "../marking/verdict.js";
import { showField } from "../practice/fields.js";
import { all } from "../reading/elements.js";

/**
 * @typedef {{blanks: import("../marking/marker.js").Key[]}} Key
 * @typedef {import("../marking/marker.js").Response} Response
 */

/** @param {Response} response @param {Key} key @param {import("../marking/marker.js").Context} context */
export function markResponse({ typed = {} }, { blanks }, { marker, language }) {
  const verdict = together(blanks.map((key, at) => marker.markText(key, typed[at + 1] ?? "", language)));
  return verdict.note === "answer.empty" ? { ...verdict, note: "answer.blanks-left" } : verdict;
}

/** @param {HTMLElement} root @returns {import("../marking/marker.js").Control} */
export function control(root) {
  const fields = /** @type {(HTMLInputElement | HTMLSelectElement)[]} */ (all(root, "[data-blank]"));
  return {
    read: () => ({ typed: Object.fromEntries(fields.map((field, at) => [at + 1, field.value])) }),
    show({ typed = {} }, marked) {
      for (const [at, field] of fields.entries()) showField(field, typed[at + 1] ?? "", marked, at);
    },
    said: () => fields.map((field) => field.value).join("; "),
  };
}

/** @param {Response} response @param {Key} key */
export function interaction({ typed = {} }, { blanks }) {
  return {
    type: "fill-in",
    response: blanks.map((_, at) => typed[at + 1]).join("; "),
    correct: blanks.map((key) => key.shown).join("; "),
  };
}
