/** Saves the reader's work, and says so when it cannot. */

import { t } from "../page.js";
import { isDetached } from "../progress/host.js";
import { trouble } from "../progress/storage.js";
import { element } from "../reading/elements.js";

/**
 * @typedef {import("../progress/store.js").Saved} Saved
 * @typedef {Partial<import("../progress/format.js").Work>} Changes
 */

const NOTICE = "storage-notice";
let dismissed = false;

/** Save work in hand. @param {Saved} saved @param {Changes} changes */
export function keep(saved, changes) {
  saved.update(changes);
  warnIfUnsaved();
}

/**
 * Save an attempt that has been marked, and tell the LMS of it.
 * @param {Saved} saved
 * @param {Changes} attempt Its `result`, what was `chosen` or `typed`, and the same as plain text in `said`.
 * @param {import("../progress/host.js").Interaction} [interaction]
 */
export function submit(saved, attempt, interaction) {
  saved.attempt(attempt, interaction);
  warnIfUnsaved();
}

/** A sentence about an answer that cannot be shown; empty if there is none. @param {Saved} saved */
export function earlierAnswer(saved) {
  const { why, said } = saved.get().earlier ?? {};
  if (!why) return "";
  return [t(`progress.earlier-${why}`), said && t("progress.earlier-said", { said })]
    .filter(Boolean)
    .join(" ");
}

export function warnIfUnsaved() {
  const problem = isDetached() ? "detached" : trouble();
  const shown = document.querySelector(`.${NOTICE}`);
  if (!problem) shown?.remove();
  document.documentElement.toggleAttribute("data-notice", Boolean(problem) && !dismissed);
  if (!problem || shown || dismissed) return;
  const close = element("button", { class: "button quiet" }, t("progress.dismiss"));
  const notice = element("div", { class: NOTICE }, element("p", {}, t(`progress.${problem}`)), close);
  notice.setAttribute("role", "alert");
  close.onclick = () => {
    dismissed = true;
    notice.remove();
    warnIfUnsaved();
  };
  document.querySelector("main")?.append(notice);
}
