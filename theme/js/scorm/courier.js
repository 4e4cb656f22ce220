/** Gets a student's results into the LMS, and knows whether they arrived. */

import { isDone } from "./course.js";
import { rounded } from "./results.js";

/** @typedef {{state: string, score: string, status: string}} Held */

const RETRY = 15_000;
/** Moodle may send a save in the background, so a look that comes at once can be too early. */
const SETTLE = 1500;
/** Too small for a gradebook to show. */
const HAIR = 0.00001;

export class Courier {
  /**
   * `refused`: the LMS lacks some results. `overtaken`: its record was changed from elsewhere, and this window
   * would write over that.
   * @type {"refused" | "overtaken" | undefined}
   */
  trouble;
  /** The last save may be lost, although the LMS's script takes it as sent. */
  #doubt = false;
  #sawScore = false;
  #location;
  /** @type {Promise<void> | undefined} */
  #running;
  #again = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retry;

  /**
   * @param {import("./course.js").Course} course
   * @param {import("./lms.js").Session} session
   * @param {import("./witness.js").Witness} witness
   * @param {() => void} onChange
   */
  constructor(course, session, witness, onChange) {
    this.course = course;
    this.session = session;
    this.witness = witness;
    this.onChange = onChange;
    /** What the LMS's script was last given. @type {Held} */
    this.given = {
      state: session.get("cmi.suspend_data"),
      score: session.get("cmi.core.score.raw"),
      status: course.launchStatus,
    };
    /** What is known to have arrived. */
    this.confirmed = this.given;
    /** The scores that this browser can account for. */
    this.ours = new Set([rounded(Number(this.given.score))]);
    this.#location = course.location;
  }

  /** The record has just been read, so this is the safe moment to mend it. */
  start() {
    if (this.course.counts) {
      this.session.set("cmi.core.exit", "suspend");
      this.#hand();
      return this.save();
    }
    // Moodle would take a preview that ends with no status as completed.
    if (this.course.launchStatus === "not attempted") this.session.set("cmi.core.lesson_status", "browsed");
    this.onChange();
  }

  /** Resolves once all that is known so far has been delivered, or could not be. */
  save() {
    if (this.course.counts) this.#share();
    if (!this.course.counts || this.trouble === "overtaken") return Promise.resolve(this.onChange());
    // With no way to see the record first, there is nothing to wait for.
    if (!this.witness.relaunch && !this.#doubt) this.#hand();
    this.onChange();
    this.#again = true;
    this.#running ??= this.#deliver();
    return this.#running;
  }

  /** Where nothing can confirm a save, a last one must not count on those before it. */
  saveToLeave() {
    if (!this.witness.relaunch && this.course.attempts.length + this.session.told > 0) this.#doubt = true;
    return this.save();
  }

  /** For when the page may be gone before any answer comes. */
  saveAtOnce() {
    if (!this.course.counts || this.trouble === "overtaken") return;
    this.#share();
    this.#hand();
  }

  /** Another window of this browser has new results, which it saves itself. */
  hearOtherWindow() {
    const idle = !this.#pending && this.given === this.confirmed;
    this.#share();
    // Other LMSs may send all that they hold as the window closes, so there it must be kept up to date.
    if (idle && this.witness.relaunch) this.given = this.confirmed = this.course.record;
  }

  #share() {
    this.ours.add(Number(this.course.share().split("|")[1]));
  }

  get #pending() {
    const { state, score, status } = this.given;
    const { record } = this.course;
    const sameScore =
      score === record.score || (score !== "" && rounded(Number(score)) === Number(record.score));
    return (
      this.#doubt ||
      !sameScore ||
      status !== record.status ||
      this.course.exceeds(state) ||
      this.course.read(state).outdated
    );
  }

  async #deliver() {
    clearTimeout(this.#retry);
    while (this.#again && this.trouble !== "overtaken") {
      this.#again = false;
      this.trouble = await this.#deliverOnce();
    }
    this.#running = undefined;
    if (this.trouble === "refused" && this.session.open) this.#retry = setTimeout(() => this.save(), RETRY);
    this.onChange();
  }

  /** @returns {Promise<Courier["trouble"]>} */
  async #deliverOnce() {
    if (!this.session.open) return "refused";
    if (this.#pending || this.course.attempts.length > 0) {
      const before = await this.witness.look();
      if (!before) return "refused";
      if (this.#isOvertaken(before.score)) return "overtaken";
    }
    this.#hand();
    if (this.given === this.confirmed && !this.#doubt) return undefined;
    const { given } = this;
    this.#doubt ||= !(await this.#arrived(given));
    if (this.#doubt) return "refused";
    this.confirmed = given;
    return undefined;
  }

  /** @param {number | undefined} score As the LMS has it now. */
  #isOvertaken(score) {
    this.#share();
    if (score === undefined) return this.#sawScore; // The teacher has deleted the attempt.
    this.#sawScore = true;
    return !this.ours.has(rounded(score));
  }

  /** @param {Held} given */
  async #arrived(given) {
    const agrees = async () => {
      const seen = await this.witness.look();
      this.#sawScore ||= seen?.score !== undefined;
      return seen && (seen.score === undefined || seen.score >= Number(given.score));
    };
    const first = await agrees();
    if (first !== false) return first === true;
    await new Promise((resume) => setTimeout(resume, SETTLE));
    return (await agrees()) === true;
  }

  /** Give the LMS's script what is new, and no more: an idle window then writes over nothing. */
  #hand() {
    const { course, session } = this;
    if (!navigator.onLine || !session.open) return;
    const pending = this.#pending;
    if (!pending && this.#location === course.location && course.attempts.length === 0 && session.committed)
      return;
    if (this.#doubt) session.save(elements(this.#almost(course.record)));
    for (const attempt of course.attempts.splice(0)) session.interact(attempt);
    if (pending) {
      this.given = course.record;
      this.ours.add(Number(this.given.score));
    }
    const place = pending || this.#location !== course.location;
    this.#location = course.location;
    this.#doubt = !session.save({
      ...(pending && elements(this.given)),
      ...(place && { "cmi.core.lesson_location": course.location }),
    });
  }

  /** Moodle never sends a value twice, even if it was lost. So each is first sent a little different. @param {Held} held */
  #almost({ state, score, status }) {
    const unsure = isDone(status) && status !== this.confirmed.status;
    return {
      // Less its copy of the score, since a full record has no room to be longer.
      state: state.replace(/\|[^|]*/, "|"),
      score: score && Math.abs(Number(score) - HAIR).toFixed(5),
      status: unsure ? "incomplete" : status,
    };
  }
}

/** @param {Held} held */
function elements({ state, score, status }) {
  return {
    "cmi.suspend_data": state,
    ...(score && { "cmi.core.score.min": "0", "cmi.core.score.max": "100", "cmi.core.score.raw": score }),
    "cmi.core.lesson_status": status,
  };
}
