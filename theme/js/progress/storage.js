/** Text under keys, in the browser's storage. What the storage refuses is kept in memory. */

/** @type {Map<string, string>} */
const unsaved = new Map();
/** @type {"blocked" | "full" | undefined} */
let refusal;
let forThisTab = false;

/** From now on, keep nothing beyond this tab. */
export function keepInTabOnly() {
  forThisTab = true;
}

/** Why some work is only in memory, if any is. */
export function trouble() {
  return unsaved.size > 0 ? refusal : undefined;
}

/**
 * Even to name `localStorage` can throw.
 * @template T
 * @param {(storage: Storage) => T} use
 */
export function withStorage(use) {
  try {
    return use(forThisTab ? sessionStorage : localStorage);
  } catch (error) {
    refusal = /** @type {Error} */ (error).name === "QuotaExceededError" ? "full" : "blocked";
    return undefined;
  }
}

/** @param {string} key @returns {string} Empty if there is nothing. */
export function readText(key) {
  return unsaved.get(key) ?? withStorage((storage) => storage.getItem(key)) ?? "";
}

/** Earlier refusals are tried again, since there may be room by now. @param {string} key @param {string} text */
export function writeText(key, text) {
  unsaved.set(key, text);
  for (const [each, waiting] of unsaved) {
    withStorage((storage) => {
      storage.setItem(each, waiting);
      unsaved.delete(each);
    });
  }
}

/** @param {string} key */
export function remove(key) {
  unsaved.delete(key);
  withStorage((storage) => storage.removeItem(key));
}

/** @param {string} start */
export function keysFrom(start) {
  const all = new Set([...(withStorage(Object.keys) ?? []), ...unsaved.keys()]);
  return [...all].filter((key) => key.startsWith(start)).sort();
}
