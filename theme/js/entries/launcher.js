/** The SCORM launch page. Leaving it would end the session, so the book is read in its frame. */

import { fill } from "../page.js";
import { launchedKey } from "../progress/host.js";
import { writeText } from "../progress/storage.js";
import { Courier } from "../scorm/courier.js";
import { Course } from "../scorm/course.js";
import { findPlayer, Session } from "../scorm/lms.js";
import { witnessFor } from "../scorm/witness.js";

/** @param {string} selector */
const $ = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/**
 * @param {import("../scorm/course.js").CourseData} data
 * @param {Session} session
 * @param {import("../scorm/witness.js").Witness} witness
 */
function launch(data, session, witness) {
  const frame = /** @type {HTMLIFrameElement} */ ($("iframe"));
  const course = new Course(data, session, () => courier.save());
  const courier = new Courier(course, session, witness, show);
  let triedToLeave = false;

  /**
   * @param {string} key
   * @param {Record<string, string | number>} [values]
   */
  function say(key, values) {
    const strings =
      data.strings[course.location.split("|")[2]] ?? data.strings[document.documentElement.lang];
    return fill(strings[key], values);
  }

  /** The key of what the student must know about their grade, if there is anything. */
  function notice() {
    if (courier.trouble) return `scorm.${courier.trouble}`;
    if (!course.counts) return "scorm.ungraded";
    if (course.reviewing) return witness.relaunch ? "scorm.review-counts" : "scorm.review";
    return "";
  }

  function show() {
    const { score, answered, items, seen } = course.results;
    const { trouble } = courier;
    const text = notice() && say(notice());
    if ($("[data-trouble]").textContent !== text) $("[data-trouble]").textContent = text;
    $("[data-trouble]").toggleAttribute("data-calm", course.counts && !trouble);
    $("[data-score]").textContent = items.length
      ? say("scorm.score", { score: Math.round(score), answered, total: items.length })
      : say("scorm.read", { visited: seen, total: data.lessons.length });
    $("[data-action=retry]").hidden = !trouble;
    $("[data-action=retry]").textContent = say(trouble === "overtaken" ? "scorm.reopen" : "scorm.retry");
    const unsaved = !course.counts || (triedToLeave && trouble);
    $("[data-action=exit]").textContent = say(unsaved ? "scorm.leave" : "scorm.exit");
  }

  $("[data-action=retry]").onclick = () => {
    // A session that never opened has not read the student's record, and must not write over it.
    if (!session.open) location.reload();
    else if (courier.trouble === "overtaken") witness.relaunch?.();
    else courier.save();
  };
  $("[data-action=exit]").onclick = async () => {
    const warned = triedToLeave && courier.trouble;
    triedToLeave = true;
    await courier.saveToLeave();
    if ($(".launcher-bar").hidden || (courier.trouble && !warned)) return;
    frame.remove();
    $(".launcher-bar").hidden = true;
    const saved = session.finish() && !courier.trouble;
    const outcome = saved ? "scorm.closed" : "scorm.lost";
    $("[data-closed]").textContent = say(course.counts ? outcome : "scorm.closed-ungraded");
    $("[data-closed]").focus();
  };
  document.addEventListener("visibilitychange", () => document.hidden && courier.saveAtOnce());
  addEventListener("online", () => courier.trouble && courier.save());
  addEventListener("storage", ({ key }) => {
    if (key !== course.copy) return;
    courier.hearOtherWindow();
    show();
  });
  addEventListener("pagehide", () => {
    courier.saveAtOnce();
    session.finish();
  });
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  // Most sites refuse to be framed, and the student would lose the book.
  frame.addEventListener("load", () => {
    const colours = frame.contentDocument?.documentElement;
    const follow = () => document.documentElement.setAttribute("data-scheme", colours?.dataset.scheme ?? "");
    if (colours) new MutationObserver(follow).observe(colours, { attributeFilter: ["data-scheme"] });
    follow();
    frame.contentDocument?.addEventListener("click", (event) => {
      const link = /** @type {Element} */ (event.target).closest("a");
      if (link && link.origin !== location.origin) link.target = "_blank";
    });
  });

  /** @type {any} */ (window).tizaHost = course.host;
  writeText(launchedKey(new URL(".", location.href).pathname), "yes");
  frame.src = course.resume;
  frame.hidden = $(".launcher-bar").hidden = false;
  courier.start();
}

const data = JSON.parse($("#tiza-course").textContent ?? "");
const player = findPlayer();
if (player) launch(data, new Session(player.API), witnessFor(player));
else location.replace(data.start);
