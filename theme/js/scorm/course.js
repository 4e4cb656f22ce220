/** A student's way through the package: what the lessons report, and what the LMS should hold. */

import { readText, writeText } from "../progress/storage.js";
import { newAttemptName, Results } from "./results.js";

/**
 * @typedef {object} CourseData
 * @property {string} start
 * @property {import("./results.js").Lesson[]} lessons
 * @property {"answered" | "passed" | "visited" | "started"} completion
 * @property {number} passMark
 * @property {Record<string, Record<string, string>>} strings By language.
 */

const MAX_LOCATION = 255;

export const isDone = (/** @type {string} */ status) => status === "passed" || status === "completed";

export class Course {
  /** Attempts that the LMS has not been told of. @type {import("./lms.js").Attempt[]} */
  attempts = [];

  /**
   * @param {CourseData} data
   * @param {import("./lms.js").Session} session
   * @param {() => void} onChange
   */
  constructor(data, session, onChange) {
    this.data = data;
    this.onChange = onChange;
    const stored = session.get("cmi.suspend_data");
    this.results = new Results(data.lessons);
    this.results.absorb(stored);
    this.results.raise(session.get("cmi.core.score.raw"));
    this.inherits = stored !== "" && !this.results.attempt;
    // A record that the teacher deleted, or that of another activity, gets a new name and so none of the old work.
    this.results.attempt ||= newAttemptName();
    this.launchStatus = session.get("cmi.core.lesson_status");
    /** Version 1 is `1|LESSON KEY|LANGUAGE|ANCHOR`. */
    this.location = session.get("cmi.core.lesson_location");
    this.student = session.get("cmi.core.student_id") || "unknown";

    const mode = session.get("cmi.core.lesson_mode");
    /** Moodle reopens all completed work for review, yet takes a better score. */
    this.reviewing = mode === "review" && isDone(this.launchStatus);
    this.counts =
      this.reviewing ||
      (!["review", "browse"].includes(mode) && session.get("cmi.core.credit") !== "no-credit");
    /** This browser's copy of the record. It joins windows, and mends the LMS's after a loss. */
    this.copy = `tiza/1/scorm/${JSON.stringify([this.results.attempt, this.student])}`;
    this.share();
  }

  /** Join the results with this browser's copy of them, and return that copy as it was. */
  share() {
    if (!this.counts) return "";
    const before = readText(this.copy);
    this.results.absorb(before);
    // Two windows may write the same results differently, and must not wake each other for ever.
    if (String(this.read(before)).length !== String(this.results).length || this.exceeds(before))
      writeText(this.copy, String(this.results));
    return before;
  }

  /** @param {string} state As it is stored. */
  read(state) {
    const results = new Results(this.data.lessons);
    results.absorb(state);
    return results;
  }

  /** The address at which the student left off. */
  get resume() {
    const [version, stored, language, anchor] = this.location.split("|");
    const key = this.results.keys.get(stored);
    const urls = version === "1" && this.data.lessons.find((lesson) => lesson.key === key)?.urls;
    return urls ? (urls[language] ?? Object.values(urls)[0]) + (anchor ? `#${anchor}` : "") : this.data.start;
  }

  /** @returns {import("../progress/host.js").Host} */
  get host() {
    const lessons = new Map(this.data.lessons.map((lesson) => [lesson.id, lesson]));
    const find = (page = "", item = "") => lessons.get(page)?.items.find(({ id }) => id === item);
    return {
      student: this.student,
      attempt: this.results.attempt,
      inherits: this.inherits,
      counts: this.counts,
      tracks: (page, item) => this.counts && find(page, item) !== undefined,
      result: (page, item) => this.results.result(find(page, item)?.key ?? ""),
      interaction: ({ page, item, ...attempt }) => {
        this.attempts.push({ ...attempt, id: `${page}.${item}`, time: new Date() });
        // What is scored is recorded next, and saved with that.
        if (!attempt.result || !find(page, item)) this.onChange();
      },
      record: (graded) => {
        const item = find(graded.page, graded.item);
        if (!item || !this.counts) return;
        this.results.record(item.key, graded.result);
        this.onChange();
      },
      position: ({ page, url, anchor }) => {
        const lesson = lessons.get(page);
        if (!lesson) return;
        const file = new URL(url).pathname.split("/").pop();
        const language = Object.keys(lesson.urls).find((code) => lesson.urls[code] === file);
        const place = `1|${lesson.key}|${language}|`;
        const moved = !this.location.startsWith(place) || !this.results.visited.has(lesson.key);
        const exact = place + encodeURIComponent(anchor);
        this.location = exact.length <= MAX_LOCATION ? exact : place;
        this.results.visited.add(lesson.key);
        if (moved) this.onChange();
      },
    };
  }

  get #rule() {
    return this.results.items.length ? this.data.completion : "visited";
  }

  /** Never `failed`, and never back from done. */
  get status() {
    const { results, data } = this;
    const done = {
      answered: results.answered === results.items.length,
      passed: results.score >= data.passMark,
      visited: results.seen === data.lessons.length,
      started: results.answered > 0,
    }[this.#rule];
    if (done && this.#rule === "passed") return "passed";
    if (isDone(this.launchStatus)) return this.launchStatus;
    return done ? "completed" : "incomplete";
  }

  /** What the LMS should hold of the student's results. */
  get record() {
    const { results } = this;
    return {
      state: String(results),
      score: results.answered || results.score ? String(results.score) : "",
      status: this.status,
    };
  }

  /**
   * Whether we know more than a stored state does. A visit alone is seldom worth the risk of writing over what
   * another device has saved.
   * @param {string} state
   */
  exceeds(state) {
    const theirs = this.read(state);
    const { right, wrong, visited, attempt } = this.results;
    return (
      theirs.attempt !== attempt ||
      [...right, ...wrong].some(
        (key) => this.results.keys.has(key) && theirs.result(key) !== this.results.result(key),
      ) ||
      (this.#rule === "visited" && visited.size > theirs.visited.size)
    );
  }
}
