/** Quizzes. They need no Python: the build left each answer in the page. */

import { page, t } from "../page.js";
import { Saved } from "../progress/store.js";
import { all } from "../reading/elements.js";
import { enable, inputs, onAction, one, say } from "./dom.js";
import { earlierAnswer, keep, submit } from "./keep.js";
import { matches, readings } from "./numbers.js";
import { plainText } from "./plain.js";

/** @param {HTMLElement} root @param {AbortSignal} signal */
export function mountQuiz(root, signal) {
  const elements = all(root, "[data-question]");
  /** The count is repeated beside the latest answer, as the quiz's head may be out of sight. @param {HTMLElement} [latest] */
  const count = (latest) => {
    const answered = elements.filter((element) => element.dataset.result);
    const right = answered.filter((element) => element.dataset.result === "right").length;
    one(root, "[data-score]").textContent = `${right} / ${answered.length}`;
    for (const tally of all(root, "[data-tally]")) {
      tally.textContent =
        elements.length > 1 && latest?.contains(tally)
          ? t("quiz.tally", { right, total: answered.length })
          : "";
    }
    enable(one(root, "[data-action=restart]"), answered.length > 0);
  };
  const restarts = elements.map((element) => mountQuestion(element, count, signal));
  onAction(root, signal, {
    restart() {
      for (const restart of restarts) restart();
      inputs(root)[0].focus();
    },
  });
}

/**
 * Returns the function that forgets the answer.
 * @param {HTMLElement} root
 * @param {(latest?: HTMLElement) => void} changed
 * @param {AbortSignal} signal
 */
function mountQuestion(root, changed, signal) {
  const saved = new Saved(root.id);
  const fields = inputs(root);
  const type = root.dataset.type ?? "";
  const number = type === "numeric" ? fields[0] : undefined;
  const status = one(root, "[data-status]");
  const chosen = () => fields.filter((field) => field.checked).map((field) => field.value);
  const response = () => (number ? { typed: { answer: number.value } } : { chosen: chosen() });

  /** Whether what is on screen is right; undefined if it is no answer at all. */
  const judge = () => {
    if (number) {
      const values = readings(number.value, page().language);
      const range = { low: Number(number.dataset.low), high: Number(number.dataset.high) };
      return values.length > 0 ? matches(values, range) : undefined;
    }
    if (chosen().length === 0) return undefined;
    return fields.every((field) => field.checked === field.hasAttribute("data-right"));
  };

  const show = () => {
    const { result, chosen: keys = [], typed, earlier } = saved.get();
    for (const field of fields) {
      if (number) field.value = typed?.answer ?? "";
      else field.checked = keys.includes(field.value);
      if (number) field.readOnly = Boolean(result);
      else field.disabled = Boolean(result);
    }
    // The author may have mended the answer key since.
    const right = judge() ?? result === "right";
    const current = result && (right ? "right" : "wrong");
    if (current !== result && !earlier) saved.update({ result: current });
    root.dataset.result = current ?? "";
    one(root, "[data-verdict]").textContent = current ? t(`quiz.${current}`) : "";
    one(root, "[data-earlier]").textContent = earlierAnswer(saved);
    say(status, "");
    changed();
  };

  /** The answer on screen as plain text, and as the LMS takes it. */
  const described = () => {
    if (number) {
      const response = String(readings(number.value, page().language)[0]);
      const correct = String((Number(number.dataset.low) + Number(number.dataset.high)) / 2);
      return { said: number.value, interaction: { type: "numeric", response, correct } };
    }
    const picked = fields.filter((field) => field.checked);
    const right = fields.filter((field) => "right" in field.dataset);
    const letters = (/** @type {HTMLInputElement[]} */ some) =>
      some
        .map((field) => (type === "true-false" ? field.value[0] : (10 + fields.indexOf(field)).toString(36)))
        .join();
    return {
      said: picked
        .map((field) => plainText(one(field.parentElement ?? root, ".quiz-option-text")))
        .join("; "),
      interaction: {
        type: type === "true-false" ? type : "choice",
        response: letters(picked),
        correct: letters(right),
      },
    };
  };

  onAction(root, signal, {
    check() {
      if (root.dataset.result) return;
      const right = judge();
      if (right === undefined) {
        say(status, number ? t("answer.unreadable") : t("quiz.choose"), "warn");
        return;
      }
      const { said, interaction } = described();
      submit(saved, { ...response(), said, result: right ? "right" : "wrong" }, interaction);
      show();
      changed(root);
      one(root, "[data-feedback]").focus();
    },
  });
  root.addEventListener("input", () => keep(saved, response()), { signal });
  // What the reader entered before the script arrived is not to be wiped.
  if (!saved.get().result && fields.some((field) => field.checked || number?.value)) keep(saved, response());
  saved.follow(show, signal);
  return () => {
    keep(saved, { result: null, chosen: [], typed: {} });
    show();
  };
}
