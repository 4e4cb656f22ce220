/** The reader's work on one item, as it applies to the item that is in the book now. */

import { page } from "../page.js";
import { withoutAnswer } from "./combine.js";
import { asItStands, chosenHere, fit, itemOf, sameWording } from "./fit.js";
import { host } from "./host.js";
import { shelf } from "./shelf.js";

/**
 * @typedef {import("./format.js").Work} Work
 * @typedef {import("./host.js").Interaction} Interaction
 *
 * @typedef {object} Earlier An answer that was given, but cannot be shown in the item's own fields.
 * @property {"reworded" | "changed" | "elsewhere"} why
 * @property {string} [said]
 */

const MAX_MISSES = 5;

/**
 * Call `listener` when another tab or page may have changed the keys that begin with `start`.
 * @param {() => void} listener
 * @param {AbortSignal} signal
 */
export function watch(listener, signal, start = shelf().prefix) {
  addEventListener("storage", ({ key }) => (key === null || key.startsWith(start)) && listener(), { signal });
  addEventListener("pageshow", ({ persisted }) => persisted && listener(), { signal });
}

/**
 * As `fit`, with the LMS as judge where the work could be that of another lesson which once had this one's file name.
 * @param {Work} work
 * @param {string} id The lesson's.
 * @param {string} name The item's.
 */
export function standingOf(work, id, name, lesson = page().lessons[id]) {
  const item = itemOf(lesson, name);
  if (!item) return "same";
  const { asked, attempts, result } = work;
  const doubtful = lesson.titles.length > 0 && !(item.unique && sameWording(work, item));
  // The first release counted no attempts, and its results may never have reached the LMS.
  if (doubtful && result && attempts && host()?.tracks?.(id, name)) {
    const known = host()?.result(id, name);
    const triedAgain = known === "right" && lesson.titles.includes(asked?.title ?? "");
    if (known !== result && !triedAgain) return "changed";
  }
  return fit(work, item, lesson);
}

/** What is saved of one item. It stays with its lesson when the reader moves on. */
export class Saved {
  #id;
  #name;
  #lesson;

  /** @param {string} name */
  constructor(name, lesson = page().page) {
    this.#id = lesson;
    this.#name = name;
    this.#lesson = page().lessons[lesson];
    /** What the build says of it; undefined for a position, or for what an extension does not declare. */
    this.item = itemOf(this.#lesson, name);
  }

  #read() {
    const work = shelf().read(this.#id, this.#name) ?? { at: 0 };
    const standing = standingOf(work, this.#id, this.#name, this.#lesson);
    if (this.item && work.chosen && standing === "same") work.chosen = chosenHere(work.chosen, this.item);
    return { work, standing };
  }

  /** An answer to another question is withheld, and the LMS adds what was earned elsewhere. @returns {Work & {earlier?: Earlier}} */
  get() {
    const { work, standing } = this.#read();
    const known = host()?.result(this.#id, this.#name);
    if (standing === "changed" && known && host()?.tracks && !this.item?.unique)
      return { ...withoutAnswer(work), result: known, earlier: { why: "elsewhere" } };
    if (standing !== "same") {
      const said = work.said ?? work.typed?.answer;
      const earlier = work.result || said ? { why: standing, said } : undefined;
      return { ...withoutAnswer(work), result: standing === "reworded" ? work.result : undefined, earlier };
    }
    if (this.item?.lasting) return { ...work, result: known === "right" ? known : (work.result ?? known) };
    if (!known || work.result !== undefined) return work;
    return { ...withoutAnswer(work), result: known, earlier: { why: "elsewhere" } };
  }

  /** @param {Partial<Work>} changes */
  update(changes) {
    const { work, standing } = this.#read();
    const answers = ["result", "chosen", "typed"].some((field) => field in changes);
    const kept = answers && standing !== "same" ? withoutAnswer(work) : work;
    const asked =
      this.item && (answers || standing === "same") ? asItStands(this.item, this.#lesson) : work.asked;
    const at = Math.max(Date.now(), work.at + 1);
    shelf().write(this.#id, this.#name, { ...kept, ...changes, asked, at });
  }

  /**
   * Keep an attempt, and tell the LMS of it.
   * @param {Partial<Work>} attempt With a `result`, unless the item is not scored.
   * @param {Interaction} [interaction]
   */
  attempt(attempt, interaction = { type: "performance", response: attempt.said }) {
    const { result: before, attempts = 0, misses = [], seed, numbers, typed } = this.get();
    const answer = { seed, numbers, typed: attempt.typed ?? typed };
    const { result, said, chosen } = attempt;
    const lasting = this.item?.lasting ?? true;
    const missed = result === "wrong" && said ? [...new Set([...misses, said])].slice(0, MAX_MISSES) : misses;
    this.update({
      ...attempt,
      result: lasting && before === "right" ? before : result,
      // The reader may go on to other draws, and a teacher must still be able to check the pass.
      ...(lasting && result === "right" && answer.typed && { solved: answer }),
      attempts: attempts + 1,
      misses: missed.length > 0 ? missed : undefined,
    });
    const names = { page: this.#id, item: this.#name };
    host()?.interaction?.({ ...names, ...interaction, result: result ?? undefined });
    const response = lasting ? "" : chosen?.join() || (interaction.response ?? "");
    if (result) host()?.record({ ...names, result, type: this.item?.versions[0].kind ?? "", response });
  }

  /** Tell the LMS of a result that it refused or has lost. */
  resend() {
    const { result } = this.get();
    const known = host()?.result(this.#id, this.#name);
    if (result && known !== "right" && known !== result) {
      host()?.record({ page: this.#id, item: this.#name, result, type: "restored", response: "" });
    }
  }

  /** Call `listener` now, and whenever the work changes elsewhere. @param {() => void} listener @param {AbortSignal} signal */
  follow(listener, signal) {
    listener();
    watch(listener, signal, shelf().key(this.#id, this.#name));
  }
}
