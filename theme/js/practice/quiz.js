/** Quizzes. They need no Python: the build left each question's key in the page. */

import { t } from "../page.js";
import { all } from "../reading/elements.js";
import { enable, onAction, one } from "./dom.js";
import { mountQuestion } from "./question.js";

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
        elements.length > 1 && latest?.contains(tally) && latest.dataset.result
          ? t("quiz.tally", { right, total: answered.length })
          : "";
    }
    for (const button of all(root, "[data-action=restart]")) enable(button, answered.length > 0);
  };
  const restarts = elements.map((element) => mountQuestion(element, count, signal));
  onAction(root, signal, {
    restart() {
      for (const restart of restarts) restart();
      one(root, "input, select, textarea, button").focus();
    },
  });
}
