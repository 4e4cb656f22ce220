/** Whether saved work belongs to an item as the book now has it. tiza/model/catalogue.py describes the items. */

/**
 * @typedef {import("./format.js").Work} Work
 * @typedef {{kind: string, wording: string, key: string}} Version
 *
 * @typedef {object} Item
 * @property {Version[]} versions This edition's, then those of its translations.
 * @property {[string, string][]} options Each key, and what the answer says of it.
 * @property {[string, string][][]} translated The options of each translation that names or orders them otherwise.
 * @property {string[]} namesakes The wordings of other lessons' items of the same name.
 * @property {boolean} unique No other lesson has both its name and its wording.
 * @property {boolean} scored
 * @property {boolean} lasting
 *
 * @typedef {object} Lesson
 * @property {string[]} former Other ids under which its work may have been saved.
 * @property {string[]} titles In each edition. Empty if the author gave it an id, which is a surer sign.
 * @property {Record<string, Item>} items
 *
 * @typedef {Version & {title: string, options: [string, string][]}} Asked What an answer was given to.
 */

/** @param {Lesson | undefined} lesson @param {string} name */
export function itemOf(lesson, name) {
  return lesson && Object.hasOwn(lesson.items, name) ? lesson.items[name] : undefined;
}

/** @param {Item} item @param {Lesson} lesson @returns {Asked} */
export function asItStands(item, lesson) {
  return { ...item.versions[0], title: lesson.titles[0] ?? "", options: item.options };
}

/** Whether the work was done on an item with these very words. @param {Work} work @param {Item} item */
export function sameWording({ asked }, item) {
  return item.versions.some(({ wording }) => wording && wording === asked?.wording);
}

/**
 * `same`: the answer can be shown and marked. `reworded`: its result stands, but what was chosen now reads
 * otherwise. `changed`: it answers another question.
 * @param {Work} work
 * @param {Item} item
 * @param {Lesson} lesson
 * @returns {"same" | "reworded" | "changed"}
 */
export function fit(work, item, lesson) {
  const { asked, chosen = [], typed } = work;
  const options = new Map(item.options);
  // A record with no `asked` is older than all kinds of question but choices and numbers.
  if (asked ? isAnotherQuestion(asked, item, lesson) : options.size > 0 && typed?.answer) return "changed";
  if (chosenHere(chosen, item)) return "same";
  if (item.translated.some((theirs) => hasAll(theirs, chosen))) return "reworded";
  const recognisable = sameWording(work, item) || asked?.options.some(([key]) => options.has(key));
  return asked && recognisable && sameAnswerKey(new Map(asked.options), options) ? "reworded" : "changed";
}

/**
 * Whether work that was saved under another lesson's id is this lesson's.
 * @param {Work} work
 * @param {string} savedUnder
 * @param {Item | undefined} item Undefined for the reader's position.
 * @param {Lesson} lesson
 */
export function hasMovedHere(work, savedUnder, item, lesson) {
  const renamed = lesson.former.includes(savedUnder);
  if (!item) return renamed;
  return (renamed || (item.unique && sameWording(work, item))) && fit(work, item, lesson) !== "changed";
}

/** @param {[string, string][]} options @param {string[]} keys */
function hasAll(options, keys) {
  return keys.every((key) => options.some(([each]) => each === key));
}

/**
 * What was chosen, by this edition's keys. Unnamed options of a translation are known only by their marks, which
 * is enough where all those with one mark were chosen, such as all the right ones.
 * @param {string[]} chosen
 * @param {Item} item
 * @returns {string[] | undefined}
 */
export function chosenHere(chosen, item) {
  if (hasAll(item.options, chosen)) return chosen;
  const theirs = item.translated.find((options) => hasAll(options, chosen)) ?? [];
  const keys = chosen.flatMap((key) => {
    const mark = new Map(theirs).get(key);
    const [there, here] = [theirs, item.options].map((options) =>
      options.filter((option) => option[1] === mark).map(([each]) => each),
    );
    const known = there.length === here.length && there.every((each) => chosen.includes(each));
    return (known && here[there.indexOf(key)]) || [];
  });
  return keys.length === chosen.length ? keys : undefined;
}

/** New words alone are a rewording. With a second sign, they are another question. @param {Asked} asked @param {Item} item @param {Lesson} lesson */
function isAnotherQuestion(asked, item, lesson) {
  const kept = (/** @type {keyof Version} */ part) =>
    item.versions.some((each) => each[part] === asked[part]);
  if (!kept("kind")) return true;
  const retitled = asked.title && lesson.titles.length > 0 && !lesson.titles.includes(asked.title);
  return !kept("wording") && (retitled || !kept("key") || item.namesakes.includes(asked.wording));
}

/**
 * Options that are in both must be marked alike, and so must the rest, taken in order.
 * @param {Map<string, string>} before
 * @param {Map<string, string>} now
 */
function sameAnswerKey(before, now) {
  const gone = [...before].filter(([key]) => !now.has(key));
  const added = [...now].filter(([key]) => !before.has(key));
  return (
    [...before].every(([key, mark]) => (now.get(key) ?? mark) === mark) &&
    gone.length === added.length &&
    gone.every(([, mark], index) => mark === added[index][1])
  );
}
