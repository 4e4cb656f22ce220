/** Free writing, which is saved and never marked. */

import { one } from "../practice/dom.js";

/** @param {import("../marking/marker.js").Response} response @returns {import("../marking/verdict.js").Verdict} */
export function markResponse({ typed }) {
  return typed?.answer?.trim() ? { result: null } : { result: null, note: "answer.write" };
}

/** @param {HTMLElement} root @returns {import("../marking/marker.js").Control} */
export function control(root) {
  const field = /** @type {HTMLTextAreaElement} */ (one(root, "textarea"));
  return {
    read: () => ({ typed: { answer: field.value } }),
    show({ typed }) {
      if (field.value !== (typed?.answer ?? "")) field.value = typed?.answer ?? "";
    },
    said: () => field.value,
  };
}
