/** Graded coding exercises. */

import { t } from "../page.js";
import { Saved } from "../progress/store.js";
import { all, element } from "../reading/elements.js";
import { mountCode, setState } from "./code.js";
import { onAction, one, say } from "./dom.js";
import { keep, submit } from "./keep.js";
import { enqueue, execute, explain, python, sentence, stop } from "./runner.js";
import { flagStale } from "./stale.js";

/**
 * @typedef {object} Case
 * @property {string} expression
 * @property {string} [problem] Absent if it passed.
 * @property {string} [missing] A name that the checks need and the code lacks.
 * @property {string} [found] What the code calls it, perhaps.
 * @property {string} [given]
 * @property {string} [expected]
 * @property {string} [actual]
 * @property {string} [html] The author's hint.
 * @property {{cause: string, traceback: string}} [failure]
 */

/** Endings that say nothing of the reader's code. */
const UNGRADED = ["stopped", "unavailable"];

/** @param {HTMLElement} root @param {AbortSignal} signal */
export function mountCoding(root, signal) {
  const saved = new Saved(root.id);
  const status = one(root, "[data-status]");
  const output = one(root, "[data-output]");
  const report = one(root, "[data-cases]");
  const helps = /** @type {HTMLDetailsElement[]} */ (all(root, "details[data-help]"));

  /** The code that the verdict on screen is about. @type {string | undefined} */
  let checked;
  const onChange = () =>
    flagStale(root, output, checked !== undefined && checked !== code() ? t("coding.stale") : "");

  /** @param {boolean} right @param {string} tried */
  const grade = (right, tried) => {
    submit(saved, right ? { result: "right", passed: tried } : { result: "wrong" }, {
      type: "performance",
      response: tried,
    });
    root.dataset.result = saved.get().result ?? "";
  };

  const clear = () => {
    report.replaceChildren();
    say(status, "");
    checked = undefined;
    flagStale(root, output, "");
  };

  const onRun = () => {
    if (root.dataset.state === "running") return;
    setState(root, "running");
    clear();
    enqueue(async (stopped) => {
      const request = { op: "coding", code: code(), checks: root.dataset.checks };
      const { failure, cases = [], passed = false } = await execute(request, output, stopped);
      setState(root, "done");
      if (signal.aborted) return;
      if (!UNGRADED.includes(failure?.cause)) grade(passed, request.code);
      checked = request.code;
      onChange();
      /** @type {Case[]} */
      const failed = cases.filter((/** @type {Case} */ each) => each.problem);
      const tally = { right: cases.length - failed.length, total: cases.length };
      if (failure) say(status, t("coding.unfinished", { reason: sentence(failure) }), "bad");
      else if (passed) say(status, t("coding.passed"), "good");
      else say(status, slip(failed[0]) || t("coding.failed", tally), "bad");
      report.append(...cases.map((/** @type {Case} */ each) => describe(each, each === failed[0])));
    });
  };

  const onReset = () => {
    clear();
    output.replaceChildren();
    setState(root, "static");
  };
  const code = mountCode(root, saved, { onRun, onReset, onChange, onEdit: () => python.start() }, signal);
  onAction(root, signal, { run: onRun, stop });

  const reveal = () => {
    const { revealed = 0, result } = saved.get();
    root.dataset.result = result ?? "";
    for (const [index, help] of helps.entries()) help.toggleAttribute("data-locked", index > revealed);
  };
  for (const [index, help] of helps.entries()) {
    const opened = () => {
      if (index >= (saved.get().revealed ?? 0)) keep(saved, { revealed: index + 1 });
      reveal();
    };
    // Not `toggle`, which printing also causes.
    one(help, "summary").addEventListener("click", opened, { signal });
  }
  saved.follow(reveal, signal);
}

/** A sentence for a slip that no hint is about: a misnamed function, or a missing `return`. @param {Case} result */
function slip({ problem, missing, found = "" }) {
  if (missing) return t(found ? "coding.misnamed" : "coding.undefined", { name: missing, found });
  return problem === "none" ? t("coding.none") : "";
}

/** @param {Case} result @param {boolean} open Only the first failure is unfolded. */
function describe(result, open) {
  const verdict = element(
    "span",
    { class: "visually-hidden" },
    result.problem ? t("coding.case-failed") : t("coding.case-passed"),
  );
  const name = [verdict, " ", element("code", {}, result.expression)];
  if (!result.problem) return element("li", { class: "passed" }, ...name);
  const values = element("dl", {});
  for (const part of /** @type {const} */ (["given", "expected", "actual"])) {
    if (result[part]) values.append(element("dt", {}, t(`coding.${part}`)), element("dd", {}, result[part]));
  }
  const details = Object.assign(element("details", {}, element("summary", {}, ...name)), { open });
  if (values.firstChild) details.append(values);
  if (slip(result)) details.append(element("p", {}, slip(result)));
  else if (result.failure) details.append(...explain(result.failure));
  if (result.problem === "shape") details.append(element("p", {}, t("coding.shape")));
  if (result.html) details.append(Object.assign(element("p", {}), { innerHTML: result.html }));
  return element("li", { class: "failed" }, details);
}
