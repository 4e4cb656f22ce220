/** One SCORM 1.2 session. */

/**
 * @typedef {Record<string, (...values: string[]) => unknown>} Api
 * @typedef {import("../progress/host.js").Interaction & {id: string, time: Date, result?: string}} Attempt
 */

/**
 * The window with the LMS's `API`: this one or a parent, or else its opener or a parent of that.
 * @returns {(Window & {API: Api}) | undefined}
 */
export function findPlayer() {
  /** @param {Window | null | undefined} start */
  const line = (start) => {
    const windows = [];
    for (let next = start; next; next = next.parent === next ? null : next.parent) windows.push(next);
    return windows;
  };
  const own = line(window);
  for (const candidate of [...own, ...own.flatMap((each) => line(each.opener))]) {
    try {
      const player = /** @type {any} */ (candidate);
      if (player.API?.LMSInitialize) return player;
    } catch {
      // That window is of another origin.
    }
  }
}

/** @param {number[]} parts */
const clock = (...parts) => parts.map((part) => String(Math.floor(part)).padStart(2, "0")).join(":");

const MAX_FIELD = 255;
/** @type {Record<string, string>} */
const RESULTS = { right: "correct", wrong: "wrong" };

/** Half a character, left by the cut, would make Moodle's script throw on this save and all later ones. @param {string} text */
const field = (text) =>
  text
    .replace(/\s+/g, " ")
    .trim()
    .slice(0, MAX_FIELD)
    .replace(/\p{Surrogate}/gu, "");

export class Session {
  committed = false;
  /** How many attempts it has been told of. */
  told = 0;

  /** @param {Api} api */
  constructor(api) {
    this.api = api;
    this.began = Date.now();
    this.open = this.call("LMSInitialize", "") === "true";
    this.interactions = this.open ? Number(this.get("cmi.interactions._count")) || 0 : 0;
  }

  /**
   * @param {string} name
   * @param {string[]} values
   */
  call(name, ...values) {
    try {
      return String(this.api[name](...values) ?? "");
    } catch {
      return "";
    }
  }

  /** @param {string} element */
  get(element) {
    return this.open ? this.call("LMSGetValue", element) : "";
  }

  /**
   * @param {string} element
   * @param {string} value
   */
  set(element, value) {
    return this.open && this.call("LMSSetValue", element, value) === "true";
  }

  /**
   * Whether the LMS took all of `values`.
   * @param {Record<string, string>} values
   */
  save(values) {
    if (!this.open) return false;
    this.committed = true;
    const seconds = (Date.now() - this.began) / 1000;
    const accepted = Object.entries(values).map(([element, value]) => this.set(element, value));
    this.set("cmi.core.session_time", clock(seconds / 3600, (seconds / 60) % 60, seconds % 60));
    return this.call("LMSCommit", "") === "true" && accepted.every(Boolean);
  }

  /** Interactions are optional in SCORM 1.2, so a refusal is not a failure. @param {Attempt} attempt */
  interact({ id, type, time, response, correct, result = "" }) {
    const at = `cmi.interactions.${this.interactions}`;
    this.told += 1;
    if (!this.set(`${at}.id`, field(id.replace(/[^\w.-]/g, "_")))) return;
    this.interactions += 1;
    this.set(`${at}.type`, type);
    this.set(`${at}.time`, clock(time.getHours(), time.getMinutes(), time.getSeconds()));
    if (correct) this.set(`${at}.correct_responses.0.pattern`, field(correct));
    if (response) this.set(`${at}.student_response`, field(response));
    this.set(`${at}.result`, RESULTS[result] ?? "neutral");
  }

  finish() {
    const finished = this.open && this.call("LMSFinish", "") === "true";
    this.open = false;
    return finished;
  }
}
