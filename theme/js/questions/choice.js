/** Options to tick. Only the exact choice is right. */

import { verdict } from "../marking/verdict.js";
import { inputs, one } from "../practice/dom.js";
import { plainText } from "../practice/plain.js";

/**
 * @typedef {{interaction: string, options: string[], codes: string[], right: string[]}} Key
 * @typedef {import("../marking/marker.js").Response} Response
 */

/** @param {Response} response @param {Key} key @returns {import("../marking/verdict.js").Verdict} */
export function markResponse({ chosen = [] }, { options, right }) {
  if (chosen.length === 0 || !chosen.every((key) => options.includes(key))) {
    return { result: null, note: "quiz.choose" };
  }
  return verdict(options.every((key) => chosen.includes(key) === right.includes(key)));
}

/** @param {HTMLElement} root @returns {import("../marking/marker.js").Control} */
export function control(root) {
  const fields = inputs(one(root, ".quiz-options")).filter((field) => field.name === root.id);
  const picked = () => fields.filter((field) => field.checked);
  return {
    read: () => ({ chosen: picked().map((field) => field.value) }),
    show({ chosen = [] }, marked) {
      for (const field of fields) {
        field.checked = chosen.includes(field.value);
        field.disabled = Boolean(marked);
      }
    },
    said: () =>
      picked()
        .map((field) => plainText(one(field.parentElement ?? root, ".quiz-option-text")))
        .join("; "),
  };
}

/** @param {Response} response @param {Key} key */
export function interaction({ chosen = [] }, { interaction: type, options, codes, right }) {
  const coded = (/** @type {string[]} */ keys) => keys.map((key) => codes[options.indexOf(key)]).join();
  return { type, response: coded(chosen), correct: coded(right) };
}
