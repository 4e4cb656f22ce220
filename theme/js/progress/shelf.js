/**
 * Where one reader's records of one book are kept. Books share an origin on GitHub Pages, and students share a
 * computer. Each item has a key of its own, so that two tabs never write over each other's answers.
 */

import { page } from "../page.js";
import { isWork, parse, VERSION } from "./format.js";
import { bookAddress, host, isDetached } from "./host.js";
import { keepInTabOnly, keysFrom, readText, remove, writeText } from "./storage.js";

/**
 * @typedef {import("./format.js").Work} Work
 * @typedef {import("./format.js").Entry} Entry
 */

const START = `tiza/${VERSION}/`;

export class Shelf {
  /** @param {string} book An id, a site's address, or an attempt in an LMS. */
  constructor(book) {
    this.book = book;
    this.prefix = `${START}${JSON.stringify([book, host()?.student ?? null])}/`;
  }

  /** @param {string} lesson @param {string} item */
  key(lesson, item) {
    return this.prefix + JSON.stringify([lesson, item]);
  }

  /** @param {string} lesson @param {string} item @returns {Work | undefined} */
  read(lesson, item) {
    const work = parse(readText(this.key(lesson, item)));
    return isWork(work) ? work : undefined;
  }

  /** @param {string} lesson @param {string} item @param {Work | undefined} work */
  write(lesson, item, work) {
    if (work) writeText(this.key(lesson, item), JSON.stringify(work));
    else remove(this.key(lesson, item));
  }

  /** All the records, and the number of those that could not be read. */
  everything() {
    const keys = keysFrom(this.prefix);
    /** @type {Entry[]} */
    const entries = keys.flatMap((key) => {
      const [names, work] = [parse(key.slice(this.prefix.length)), parse(readText(key))];
      return isWork(work) && Array.isArray(names)
        ? { page: String(names[0]), item: String(names[1]), work }
        : [];
    });
    return { entries, damaged: keys.length - entries.length };
  }

  erase() {
    for (const key of keysFrom(this.prefix)) remove(key);
  }
}

/** @type {Shelf | undefined} */
let own;

/** This book's. With no id, a book is known by its address, since titles change and are not unique. */
export function shelf() {
  if (!own) {
    const attempt = host()?.attempt;
    if (isDetached() || host()?.counts === false) keepInTabOnly();
    own = new Shelf(attempt ? `attempt:${attempt}` : page().hasId ? page().book : bookAddress());
  }
  return own;
}

/** The shelves of books with no id at other addresses. */
export function otherAddresses() {
  const start = `${START}[`;
  const names = keysFrom(`${start}"/`).map((key) =>
    parse(key.slice(start.length).match(/^"[^"]*"/)?.[0] ?? ""),
  );
  return [...new Set(names)].filter((name) => name && name !== shelf().book).map((name) => new Shelf(name));
}
