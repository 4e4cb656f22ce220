/** Joins two records of one item, from two computers or two names of a lesson, losing no pass and no code. */

/**
 * @typedef {import("./format.js").Work} Work
 * @typedef {import("./format.js").Edit} Edit
 */

const MAX_SET_ASIDE = 10;

/** The record less its answer, and less all that means nothing without that answer. @param {Work} work @returns {Work} */
export function withoutAnswer({ result, chosen, typed, said, asked, seed, numbers, checked, ...rest }) {
  return rest;
}

/** Each version once, and none that is on screen. @param {Edit[]} edits @param {string | null | undefined} shown */
export function setAside(edits, shown) {
  const isFirst = (/** @type {Edit} */ edit, /** @type {number} */ index) =>
    edits.findIndex(({ code }) => code === edit.code) === index;
  return edits.filter((edit, index) => edit.code !== shown && isFirst(edit, index)).slice(0, MAX_SET_ASIDE);
}

/**
 * @param {Work} ours
 * @param {Work} theirs
 * @param {boolean} lasting Whether a pass of this item stays.
 * @returns {Work} `ours` itself, if `theirs` adds nothing.
 */
export function combine(ours, theirs, lasting) {
  const [older, newer] = theirs.at > ours.at ? [ours, theirs] : [theirs, ours];
  // An option that was ticked but never checked does not replace an answer.
  const unanswered = lasting ? !newer.typed && !newer.result : newer.result === undefined;
  /** @type {Work} */
  const joined =
    unanswered && (older.result || lasting)
      ? { ...older, ...withoutAnswer(newer) }
      : { ...withoutAnswer(older), ...newer };
  if (lasting && older.result && joined.result !== "right") {
    joined.result = older.result === "right" ? "right" : (joined.result ?? older.result);
  }
  if (older.revealed && older.seed === joined.seed)
    joined.revealed = Math.max(older.revealed, newer.revealed ?? 0);
  if (older.attempts) joined.attempts = Math.max(older.attempts, newer.attempts ?? 0);
  if (older.misses) joined.misses = [...new Set([...older.misses, ...(newer.misses ?? [])])];

  const onlyOlderPassed = older.result === "right" && newer.result !== "right";
  const [first, second] = (onlyOlderPassed ? [older, newer] : [newer, older]).flatMap(({ code, edition }) =>
    typeof code === "string" ? { code, edition } : [],
  );
  const others = [...(second ? [second] : []), ...(newer.others ?? []), ...(older.others ?? [])];
  Object.assign(joined, first);
  if (others.length > 0) joined.others = setAside(others, joined.code);

  if (alike(joined, ours)) return ours;
  return alike(joined, theirs) ? theirs : { ...joined, at: newer.at + 1 };
}

/** @param {Work} one @param {Work} other */
function alike(one, other) {
  /** Lists that only gather things have no order. @param {Work} work */
  const text = ({ others = [], misses = [], ...rest }) => {
    const fields = Object.entries(rest).filter(([, value]) => value !== undefined);
    return JSON.stringify([fields.sort(), others.map(({ code }) => code).sort(), [...misses].sort()]);
  };
  return text(one) === text(other);
}
