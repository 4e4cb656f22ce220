/** Fields in which an answer is typed or picked. */

/**
 * Put a saved answer in a field. A right answer is locked; any other may be changed, which reopens its question.
 * @param {HTMLInputElement | HTMLSelectElement} field
 * @param {string} value
 * @param {import("../marking/verdict.js").Verdict | undefined} marked
 * @param {number} [part] Which of the verdict's parts is this field's.
 */
export function showField(field, value, marked, part) {
  // Writing the same value would move the caret.
  if (field.value !== value) field.value = value;
  const result = (part === undefined ? marked : marked?.parts?.[part])?.result;
  field.dataset.marked = result ?? "";
  field.setAttribute("aria-invalid", String(result === "wrong"));
  if (field instanceof HTMLInputElement) field.readOnly = marked?.result === "right";
  else field.disabled = marked?.result === "right";
}

/** The control of a question whose answer is one typed text. @param {HTMLElement} root @returns {import("../marking/marker.js").Control} */
export function typedControl(root) {
  const field = /** @type {HTMLInputElement} */ (root.querySelector(`input[name="${CSS.escape(root.id)}"]`));
  return {
    read: () => ({ typed: { answer: field.value } }),
    show: ({ typed }, marked) => showField(field, typed?.answer ?? "", marked),
    said: () => field.value,
  };
}
