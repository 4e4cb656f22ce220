/** One question of a quiz, of any kind: saves its answer, has it marked, and shows the verdict. */

import { page, t } from "../page.js";
import { Saved } from "../progress/store.js";
import { all } from "../reading/elements.js";
import { onAction, one, say } from "./dom.js";
import { typedControl } from "./fields.js";
import { earlierAnswer, keep, submit } from "./keep.js";
import { loadMarker, loadTypesetter, reasons, showReading } from "./marking.js";

/** @typedef {import("../marking/marker.js").Marker} Marker */

/**
 * Returns the function that forgets the answer.
 * @param {HTMLElement} root
 * @param {(latest?: HTMLElement) => void} changed
 * @param {AbortSignal} signal
 */
export function mountQuestion(root, changed, signal) {
  const saved = new Saved(root.id);
  /** @type {ReturnType<typeof bringToLife> | undefined} */
  let question;
  /** Answering may begin before the marker has come, or after it failed to. */
  const ready = async () => {
    const marker = await loadMarker();
    if (marker && !signal.aborted) question ??= bringToLife(root, saved, marker, changed, signal);
    return signal.aborted ? undefined : question;
  };
  onAction(root, signal, {
    async check() {
      if (question ?? (await ready())) question?.check();
      else say(one(root, "[data-status]"), t("answer.no-marker"), "warn");
    },
    retry: () => question?.retry(),
  });
  ready();
  return () => question?.restart();
}

/** Whether the reader has already entered something, which is not to be wiped. @param {HTMLElement} root */
function begun(root) {
  const fields = /** @type {HTMLInputElement[]} */ (all(root, "input[type=text], select, textarea"));
  return Boolean(root.querySelector("input:checked")) || fields.some((field) => field.value);
}

/**
 * @param {HTMLElement} root
 * @param {Saved} saved
 * @param {Marker} marker
 * @param {(latest?: HTMLElement) => void} changed
 * @param {AbortSignal} signal
 */
function bringToLife(root, saved, marker, changed, signal) {
  const { language } = page();
  const status = one(root, "[data-status]");
  /** @type {import("../marking/marker.js").Key} */
  const key = JSON.parse(one(root, ":scope > [data-key]").textContent ?? "");
  const hints = all(root, "template[data-mistake]");
  for (const [at, mistake] of (key.mistakes ?? []).entries()) mistake.html = hints[at].innerHTML;
  const control = (marker.kindNamed(key.marker).control ?? typedControl)(root, signal);

  /** @param {import("../marking/verdict.js").Verdict} [fresh] Of the saved answer, if it has just been marked. */
  const show = (fresh) => {
    const { result, chosen, typed, earlier, checked } = saved.get();
    // The author may have mended the answer key since.
    const now = result ? (fresh ?? marker.mark(key, { chosen, typed }, language)) : undefined;
    const verdict = result && !now?.result ? { result } : now;
    if (verdict && verdict.result !== result && !earlier) saved.update({ result: verdict.result });
    control.show({ chosen, typed }, verdict);
    root.dataset.result = verdict?.result ?? "";
    root.toggleAttribute("data-compared", Boolean(checked));
    one(root, "[data-verdict]").textContent = verdict ? t(`quiz.${verdict.result}`) : "";
    one(root, "[data-reason]").replaceChildren(...reasons(verdict));
    one(root, "[data-earlier]").textContent = earlierAnswer(saved);
    for (const place of all(root, "[data-reading]")) {
      showReading(place, marker.tex(key, typed?.answer ?? "", language));
    }
    say(status, "");
    changed();
  };

  /** Changing a wrong answer reopens the question. */
  const edited = () => {
    keep(saved, { ...control.read(), ...(root.dataset.result && { result: null }) });
    show();
  };
  root.addEventListener("input", edited, { signal });
  if (!saved.get().result && begun(root)) keep(saved, control.read());
  // If the right answer is typeset, the reader's will be too.
  const prepare = () => marker.tex(key, key.shown ?? "", language) && loadTypesetter();
  root.addEventListener("focusin", prepare, { signal, once: true });
  saved.follow(() => show(), signal);

  return {
    check() {
      if (root.dataset.result) return;
      const response = control.read();
      const verdict = marker.mark(key, response, language);
      const { result, note, values } = verdict;
      if (!result && note) return say(status, t(note, values), "warn");
      const attempt = { ...response, said: control.said(), result, ...(!result && { checked: true }) };
      submit(saved, attempt, marker.interaction(key, response, language));
      show(verdict);
      changed(root);
      one(root, "[data-feedback]").focus();
    },
    /** What was typed or arranged stays, to be corrected. */
    retry() {
      const ticked = root.querySelector("input:checked");
      const first = one(root, "[aria-invalid=true]") ?? one(root, "input, select, textarea, button");
      keep(saved, { ...(ticked ? { chosen: [] } : control.read()), result: null });
      show();
      first.focus();
    },
    restart() {
      // An open answer is writing, not a score to clear.
      if (saved.item?.scored !== false) keep(saved, { result: null, chosen: [], typed: {} });
      show();
    },
  };
}
