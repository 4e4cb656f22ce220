/** Reads students' files as the page would, and finds in each the work on every item of the book as it is now. */

import { text } from "node:stream/consumers";
import { chosenHere, fit, hasMovedHere, sameWording } from "../js/progress/fit.js";
import { fromFile } from "../js/progress/format.js";

/**
 * @typedef {import("../js/progress/format.js").Entry} Entry
 * @typedef {Record<string, import("../js/progress/fit.js").Lesson>} Lessons
 */

/** @param {Entry[]} entries @param {Lessons} lessons */
function place(entries, lessons) {
  /** @type {Map<string, Entry[]>} */
  const byName = new Map();
  for (const entry of entries.toSorted((a, b) => b.work.at - a.work.at)) {
    if (!byName.has(entry.item)) byName.set(entry.item, []);
    byName.get(entry.item)?.push(entry);
  }
  return Object.entries(lessons).flatMap(([id, lesson]) =>
    Object.entries(lesson.items).flatMap(([name, item]) => {
      const found = (byName.get(name) ?? [])
        .filter(({ page, work }) => page === id || hasMovedHere(work, page, item, lesson))
        .map(({ work }) => ({ work, standing: fit(work, item, lesson) }));
      const best = found.find(({ standing }) => standing !== "changed") ?? found[0];
      if (!best) return [];
      const { work, standing } = best;
      const chosen = work.chosen && standing === "same" ? chosenHere(work.chosen, item) : work.chosen;
      return {
        lesson: id,
        item: name,
        work: { ...work, chosen },
        standing,
        recognised: sameWording(work, item),
      };
    }),
  );
}

/** @type {{editions: Record<string, Lessons>, files: string[]}} */
const { editions, files } = JSON.parse(await text(process.stdin));
const [main] = Object.keys(editions);
const read = files.map((source) => {
  const file = fromFile(source);
  if (typeof file === "string") return file;
  const { book, address, student, saved, lessons, entries, language: theirs = main } = file;
  const language = Object.hasOwn(editions, theirs) ? theirs : main;
  return { book, address, student, saved, lessons, language, records: place(entries, editions[language]) };
});
// Half a character is valid in JSON, but could not be written to the report.
const whole = (/** @type {string} */ _, /** @type {unknown} */ value) =>
  typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value;
process.stdout.write(JSON.stringify(read, whole));
