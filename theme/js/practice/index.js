/** Brings a page's practice to life, and keeps the reader's place in it. */

import { page } from "../page.js";
import { gather, noteWhatIsAsked } from "../progress/gather.js";
import { offerHandIn } from "../progress/hand-in.js";
import { resumeFromCover, trackPosition } from "../progress/position.js";
import { serveRelay } from "../progress/relay.js";
import { Saved } from "../progress/store.js";
import { mountSummary } from "../progress/summary.js";
import { all } from "../reading/elements.js";
import { mountCells } from "./cells.js";
import { mountCoding } from "./coding.js";
import { mountDrill } from "./drill.js";
import { warnIfUnsaved } from "./keep.js";
import { mountQuiz } from "./quiz.js";
import { stop } from "./runner.js";

/** @param {HTMLElement} root @param {AbortSignal} signal Aborted when the reader leaves the page. */
export function mount(root, signal) {
  const [summary] = all(root, "[data-progress]");
  gather();
  if (summary) return mountSummary(summary, signal);
  if (serveRelay()) return;
  noteWhatIsAsked();
  if (page().items.length > 0) warnIfUnsaved();
  signal.addEventListener("abort", stop);
  for (const quiz of all(root, "[data-activity=quiz]")) mountQuiz(quiz, signal);
  for (const drill of all(root, "[data-drill]")) mountDrill(drill, signal);
  for (const coding of all(root, "[data-activity=coding]")) mountCoding(coding, signal);
  mountCells(all(root, "[data-cell]"), signal);
  for (const item of page().items) new Saved(item).resend();
  resumeFromCover(root);
  offerHandIn(root);
  // One activity in someone else's page is no place in the lesson.
  if (document.documentElement.dataset.embed !== "activity") trackPosition(signal);
}
