/**
 * What the LMS remembers of a student, as `cmi.suspend_data`. Version 2 is `2|BEST|RIGHT|WRONG|VISITED|ATTEMPT`: the
 * best score so far, three runs of entries, and a random name for this record. An entry is a five-character key, or
 * several joined by dots. tiza/export/scorm.py proves that one key for each fits. Version 1 is read in the same way.
 */

const VERSION = "2";
const READABLE = ["1", VERSION];
const LIMIT = 4096;
const KEY_LENGTH = 5;
const MAX_MARKS = 3;

/**
 * @typedef {{id: string, key: string, former: string}} Named `former` is a run of the keys that it may have had.
 * @typedef {Named & {marks: string[]}} Item `marks` are keys made from its content, by tiza/export/scorm_keys.py.
 * @typedef {Named & {hasId: boolean, urls: Record<string, string>, items: Item[]}} Lesson
 */

const entriesOf = (run = "") => run.match(/[\w-]{5}(\.[\w-]{5})*/g) ?? [];

export class Results {
  /** @type {Set<string>} */
  right = new Set();
  /** @type {Set<string>} */
  wrong = new Set();
  /** @type {Set<string>} */
  visited = new Set();
  best = 0;
  attempt = "";
  /** Some result was read under keys that this package would not write. */
  outdated = false;

  /** @param {Lesson[]} lessons */
  constructor(lessons) {
    this.lessons = lessons;
    this.items = lessons.flatMap((lesson) => lesson.items);
    const all = [...lessons, ...this.items];
    /** Every key that stands for something in this package, with the key that it has now. */
    this.keys = new Map([
      ...all.flatMap(({ key, former }) => entriesOf(former).map((old) => /** @type {const} */ ([old, key]))),
      ...this.items.flatMap(({ key, marks }) => marks.map((mark) => /** @type {const} */ ([mark, key]))),
      ...all.map(({ key }) => /** @type {const} */ ([key, key])),
    ]);
    /** What is written in place of an item's key, where that comes from a file name which another lesson may take. */
    this.marks = new Map(
      lessons
        .flatMap((lesson) => (lesson.hasId ? [] : lesson.items))
        .filter(({ marks }) => marks.length > 0)
        .map(({ key, marks }) => [key, marks]),
    );
  }

  /** The key of the one thing that an entry stands for. If there is none, or several, it stays as it is. @param {string} entry */
  #identify(entry) {
    const parts = entry.split(".");
    const [key, ...rivals] = new Set(parts.flatMap((part) => this.keys.get(part) ?? []));
    if (!key || rivals.length > 0) return entry;
    this.outdated ||= parts.some((part) => this.marks.get(key)?.includes(part) === false);
    return key;
  }

  /** Add what a stored record holds. Nothing is ever taken away. @param {string} stored */
  absorb(stored) {
    const [version, best, right, wrong, visited, attempt = ""] = stored.split("|");
    if (!READABLE.includes(version)) return;
    const current = (/** @type {string} */ run) => entriesOf(run).map((entry) => this.#identify(entry));
    for (const key of current(right)) this.record(key, "right");
    for (const key of current(wrong)) this.record(key, "wrong");
    for (const key of current(visited)) this.visited.add(key);
    this.raise(best);
    this.attempt ||= attempt;
  }

  /** @param {string} score As the LMS has it, which may be "". */
  raise(score) {
    this.best = Math.min(100, Math.max(this.best, rounded(Number(score) || 0)));
  }

  /** @param {string} key */
  result(key) {
    if (this.right.has(key)) return "right";
    return this.wrong.has(key) ? "wrong" : undefined;
  }

  /**
   * An item that was once right stays right.
   * @param {string} key
   * @param {string} result
   */
  record(key, result) {
    if (result === "right") {
      this.right.add(key);
      this.wrong.delete(key);
    } else if (!this.right.has(key)) {
      this.wrong.add(key);
    }
  }

  get answered() {
    return this.items.filter((item) => this.result(item.key)).length;
  }

  get seen() {
    return this.lessons.filter((lesson) => this.visited.has(lesson.key)).length;
  }

  /** A percentage that never falls, even if a new upload has more items. */
  get score() {
    const right = this.items.filter((item) => this.right.has(item.key)).length;
    return Math.max(this.best, rounded((100 * right) / (this.items.length || 1)));
  }

  /** The entries of what a new upload left out are kept while there is room, in case it returns. */
  toString() {
    /** @param {(key: string) => boolean} keep @param {number} depth Marks for each item. @param {number} [unvisited] Lessons left out. */
    const text = (keep, depth, unvisited = 0) => {
      const entry = (/** @type {string} */ key) => this.marks.get(key)?.slice(0, depth).join(".") ?? key;
      const sets = [this.right, this.wrong, [...this.visited].slice(unvisited)];
      const runs = sets.map((keys) => [...keys].filter(keep).map(entry).join(""));
      return [VERSION, this.score, ...runs, this.attempt].join("|");
    };
    const isCurrent = (/** @type {string} */ key) => this.keys.has(key);
    let state = text(() => true, MAX_MARKS);
    for (let depth = MAX_MARKS; state.length > LIMIT && depth > 0; depth--) state = text(isCurrent, depth);
    // A full package that has been wholly answered lacks a few characters, and visits matter least.
    for (let unvisited = 1; state.length > LIMIT && unvisited <= this.visited.size; unvisited++)
      state = text(isCurrent, 1, unvisited);
    return state;
  }
}

/** @param {number} score */
export function rounded(score) {
  return Number(score.toFixed(2));
}

export function newAttemptName() {
  const bytes = crypto.getRandomValues(new Uint8Array(KEY_LENGTH));
  return btoa(String.fromCharCode(...bytes))
    .replace(/\W/g, "_")
    .slice(0, KEY_LENGTH);
}
