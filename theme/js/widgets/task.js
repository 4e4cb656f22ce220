/** A task in a figure: Python judges the widget's state, and this saves the result and the work. */

import { t } from "../page.js";
import { one, say } from "../practice/dom.js";
import { keep, submit } from "../practice/keep.js";
import { Saved } from "../progress/store.js";
import { element } from "../reading/elements.js";

/** @typedef {{right: boolean, html: string, said: string, link: string | null}} Verdict */

/** Milliseconds of quiet before work in hand is saved. */
const QUIET = 350;

/** @param {HTMLElement} figure */
export function savedState(figure) {
  return { link: new Saved(figure.id).get().typed?.state };
}

/** @param {import("./widget.js").Widget} widget @param {AbortSignal} signal */
export function watchTask(widget, signal) {
  const { figure } = widget;
  const saved = new Saved(figure.id);
  const status = one(figure, "[data-status]");
  /** The state that the verdict on show is about. @type {string | null | undefined} */
  let judged;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  let unsaved = false;

  const showResult = () => {
    figure.dataset.result = saved.get().result ?? "";
  };
  const saveWork = () => {
    clearTimeout(timer);
    if (unsaved && widget.link) keep(saved, { typed: { state: widget.link } });
    unsaved = false;
  };
  /** @param {Verdict} verdict */
  const showVerdict = ({ right, html, said, link }) => {
    // To check the same state twice is one attempt.
    if (link === null || link !== judged) {
      const interaction = { type: "performance", response: said, correct: figure.dataset.solved };
      submit(
        saved,
        { result: right ? "right" : "wrong", typed: link ? { state: link } : {}, said },
        interaction,
      );
    }
    judged = link;
    const feedback = Object.assign(element("span"), { innerHTML: html });
    status.dataset.tone = right ? "good" : "bad";
    status.replaceChildren(element("b", {}, t(right ? "task.right" : "task.wrong")), " ", feedback);
    showResult();
  };

  one(figure, "[data-check]").addEventListener("click", () => {
    if (!widget.live) say(status, t("task.waiting"));
    widget.send({ type: "check", flowing: true });
  });
  widget.addEventListener("frame", (event) => {
    const { reply, events } = /** @type {CustomEvent} */ (event).detail;
    reply.verdicts.forEach(showVerdict);
    if (events.length === 0 || events.at(-1).type === "check") return;
    if (widget.link === null || widget.link !== judged) {
      say(status, "");
      judged = undefined;
    }
    unsaved = true;
    clearTimeout(timer);
    timer = setTimeout(saveWork, QUIET);
  });
  widget.addEventListener("failure", () => say(status, ""));
  addEventListener("pagehide", saveWork, { signal });
  signal.addEventListener("abort", saveWork);
  saved.follow(showResult, signal);
}
