/** Brings work to where the book now looks for it: from a file, an earlier shelf, or a lesson's former name. */

import { page } from "../page.js";
import { combine } from "./combine.js";
import { asItStands, chosenHere, fit, hasMovedHere, itemOf, sameWording } from "./fit.js";
import { VERSION } from "./format.js";
import { bookAddress, host } from "./host.js";
import { Shelf, shelf } from "./shelf.js";
import { readText, writeText } from "./storage.js";
import { standingOf } from "./store.js";

/**
 * @typedef {import("./format.js").Entry} Entry
 * @typedef {import("./format.js").Work} Work
 */

/** Whether some of the work was done on one of the items that this page knows. @param {Entry[]} entries */
export function isOfThisBook(entries) {
  return Object.values(page().lessons).some((lesson) =>
    entries.some(({ item, work }) => {
      const found = itemOf(lesson, item);
      return found && sameWording(work, found);
    }),
  );
}

/** The record that would result from taking `work` in, unless that changes nothing. @param {Entry} entry */
export function withEntry({ page: id, item: name, work }) {
  const lesson = page().lessons[id];
  const item = itemOf(lesson, name);
  const ours = shelf().read(id, name);
  if (!ours) return work;
  // A pass of another question must not be joined to an answer to this one.
  const [oursFits, theirsFits] = [ours, work].map((each) => !item || fit(each, item, lesson) !== "changed");
  const bare = (/** @type {Work} */ { code, edition, others }) => ({ at: 0, code, edition, others });
  const valid = (/** @type {Work} */ each, /** @type {boolean} */ fits) =>
    fits || oursFits === theirsFits ? each : JSON.parse(JSON.stringify(bare(each)));
  const joined = combine(valid(ours, oursFits), valid(work, theirsFits), item?.lasting ?? true);
  return joined === ours ? undefined : joined;
}

/** Take in work from elsewhere, and count the records that it changed. @param {Entry[]} entries */
export function merge(entries) {
  let taken = 0;
  for (const entry of entries) {
    const work = withEntry(entry);
    if (!work) continue;
    shelf().write(entry.page, entry.item, work);
    taken += 1;
  }
  followLessons();
  return taken;
}

/** Before anything on a page reads its work. */
export function gather() {
  const { book, hasId } = page();
  const lms = host();
  if (!lms) followSource();
  if (lms?.attempt) {
    if (lms.inherits) inherit(new Shelf(book).everything().entries);
  } else if (!hasId) {
    // Such a book was once known by its title, before records said what was asked.
    inherit(new Shelf(book).everything().entries.filter(({ work }) => !work.asked));
  } else if (location.pathname.startsWith("/")) {
    const { entries } = new Shelf(bookAddress()).everything();
    if (isOfThisBook(entries)) inherit(entries);
  }
  followLessons();
}

/**
 * A single file has no progress page to offer work from elsewhere. So when it is first opened, it takes the answers
 * to its very questions from the file with the same outline that was opened last: its author has moved the book.
 */
function followSource() {
  const { outline, page: id } = page();
  if (!outline) return;
  const last = `tiza/${VERSION}/outline/${outline}`;
  const opened = `tiza/${VERSION}/opened/${shelf().key(id, "")}`;
  if (readText(last) && !readText(opened)) {
    const { entries } = new Shelf(readText(last)).everything();
    merge(entries.filter((entry) => entry.page === id && isOfThisBook([entry])));
  }
  writeText(opened, "yes");
  if (!page().hasId) writeText(last, shelf().book);
}

/** The earlier shelf may be another book's too, so it is copied, and only once. @param {Entry[]} entries */
function inherit(entries) {
  const done = `tiza/${VERSION}/inherited/${shelf().prefix}`;
  if (entries.length === 0 || readText(done)) return;
  merge(entries);
  writeText(done, "yes");
}

/** Move each record that was saved under another name of one of this page's lessons. */
function followLessons() {
  /** The lessons under which each name of an item has a record. @type {Map<string, Set<string>>} */
  const places = new Map();
  for (const { page: id, item } of shelf().everything().entries) {
    places.set(item, (places.get(item) ?? new Set()).add(id));
  }
  for (const [id, lesson] of Object.entries(page().lessons)) {
    for (const name of ["position", ...Object.keys(lesson.items)]) {
      const item = itemOf(lesson, name);
      const from = item?.unique
        ? places.get(name)
        : lesson.former.filter((old) => places.get(name)?.has(old));
      for (const other of from ?? []) {
        const work = other === id ? undefined : shelf().read(other, name);
        if (!work || !hasMovedHere(work, other, item, lesson)) continue;
        // Where two lessons swapped names, the record that was here is left for the other to find.
        const ours = shelf().read(id, name);
        const displaced = ours && item && fit(ours, item, lesson) === "changed" ? ours : undefined;
        shelf().write(id, name, displaced ? work : (withEntry({ page: id, item: name, work }) ?? ours));
        shelf().write(other, name, displaced);
      }
    }
  }
}

/** Note in each record of the lesson on screen what it answers, so that later changes are measured from today. */
export function noteWhatIsAsked() {
  const { page: id, lessons } = page();
  for (const [name, item] of Object.entries(lessons[id]?.items ?? {})) {
    const work = shelf().read(id, name);
    if (!work || standingOf(work, id, name) !== "same") continue;
    const asked = asItStands(item, lessons[id]);
    const chosen = work.chosen && chosenHere(work.chosen, item);
    if (JSON.stringify(asked) !== JSON.stringify(work.asked))
      shelf().write(id, name, { ...work, asked, chosen });
  }
}
