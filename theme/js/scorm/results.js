/**
 * What the LMS remembers of a student, as `cmi.suspend_data`. Version 1 is `1|BEST|RIGHT|WRONG|VISITED|ATTEMPT`: the
 * best score so far, three runs of five-character keys, which tiza/export/scorm.py makes and proves to fit, and a
 * random name for this record, which the first release did not write.
 */

const VERSION = "1";
/** One short of what SCORM holds, since a record that is sent again must first be sent longer. */
const LIMIT = 4095;
const KEY_LENGTH = 5;

/**
 * @typedef {{id: string, key: string, former: string}} Item `former` is a run of the keys that it may have had.
 * @typedef {Item & {urls: Record<string, string>, items: Item[]}} Lesson
 */

const keysOf = (run = "") => run.match(/[\w-]{5}/g) ?? [];

export class Results {
  /** @type {Set<string>} */
  right = new Set();
  /** @type {Set<string>} */
  wrong = new Set();
  /** @type {Set<string>} */
  visited = new Set();
  best = 0;
  attempt = "";

  /** @param {Lesson[]} lessons */
  constructor(lessons) {
    this.lessons = lessons;
    this.items = lessons.flatMap((lesson) => lesson.items);
    const all = [...lessons, ...this.items];
    /** Every key that stands for something in this package, with the key that it has now. */
    this.keys = new Map([
      ...all.flatMap(({ key, former }) => keysOf(former).map((old) => /** @type {const} */ ([old, key]))),
      ...all.map(({ key }) => /** @type {const} */ ([key, key])),
    ]);
  }

  /** Add what a stored record holds. Nothing is ever taken away. @param {string} stored */
  absorb(stored) {
    const [version, best, right, wrong, visited, attempt = ""] = stored.split("|");
    if (version !== VERSION) return;
    const current = (/** @type {string} */ run) => keysOf(run).map((key) => this.keys.get(key) ?? key);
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

  /** The keys of what a new upload left out are kept while there is room, in case it returns. */
  toString() {
    /** @param {(key: string) => boolean} keep @param {number} [unvisited] Lessons left out. */
    const text = (keep, unvisited = 0) => {
      const runs = [this.right, this.wrong, [...this.visited].slice(unvisited)];
      return [VERSION, this.score, ...runs.map((keys) => [...keys].filter(keep).join("")), this.attempt].join(
        "|",
      );
    };
    const whole = text(() => true);
    if (whole.length <= LIMIT) return whole;
    const isCurrent = (/** @type {string} */ key) => this.keys.has(key);
    // A full package that has been wholly answered lacks a few characters, and visits matter least.
    let unvisited = 0;
    while (text(isCurrent, unvisited).length > LIMIT && unvisited < this.visited.size) unvisited += 1;
    return text(isCurrent, unvisited);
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
