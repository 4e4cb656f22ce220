/**
 * What the browser keeps for a quicker start on the next visit: the runtime unpacked, and a snapshot of its memory.
 * It is only a cache. Where storage is refused or fails, Python starts as on a first visit.
 *
 * @typedef {object} Kept
 * @property {Record<string, Blob>} parts
 * @property {Blob} memory
 * @property {Omit<import("./snapshot.js").Snapshot, "memory">} layout
 */

const [DATABASE, VERSION, STORE] = ["tiza-python", 1, "starts"];
/** About 40 MB each: the widgets' and the cells' interpreters, of two books on one site. */
const MOST = 4;
/** Milliseconds. Opening a database can hang, and Python must start all the same. */
const PATIENCE = 1000;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => Promise<T>} work
 */
async function withStore(mode, work) {
  try {
    const opening = indexedDB.open(DATABASE, VERSION);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE).createIndex("saved", "saved");
    const database = await result(opening);
    try {
      return await work(database.transaction(STORE, mode).objectStore(STORE));
    } finally {
      database.close();
    }
  } catch {
    return undefined;
  }
}

/**
 * @param {string} key Names every file that went into it, by its hash, so another edition never gets it.
 * @returns {Promise<Kept | undefined>}
 */
export function recall(key) {
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE));
  return Promise.race([withStore("readonly", (store) => result(store.get(key))), late]);
}

/**
 * @param {string} key
 * @param {Kept} kept
 */
export function keep(key, kept) {
  return withStore("readwrite", async (store) => {
    store.put({ ...kept, saved: Date.now() }, key);
    const oldestFirst = await result(store.index("saved").getAllKeys());
    for (const old of oldestFirst.slice(0, -MOST)) store.delete(old);
  });
}

/** @param {string} key */
export function forget(key) {
  return withStore("readwrite", (store) => result(store.delete(key)));
}
