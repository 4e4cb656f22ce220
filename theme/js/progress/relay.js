/**
 * Opened from disk, a browser may give each file a storage of its own. The progress page then opens each lesson in
 * a hidden frame, and the two exchange what they hold.
 */

import { page } from "../page.js";
import { VERSION } from "./format.js";
import { shelf } from "./shelf.js";
import { withStorage } from "./storage.js";

const FRAME = "tiza-relay";
/** Only lessons write this key, so the progress page sees it only where files share their storage. */
const MARK = `tiza/${VERSION}/shared`;
const PATIENCE = 15_000;

const onDisk = location.protocol === "file:";

/** These are copies of our own records, so the later one is the whole truth. @param {import("./format.js").Entry[]} entries */
function takeNewer(entries) {
  for (const { page: lesson, item, work } of entries) {
    if (work.at > (shelf().read(lesson, item)?.at ?? -1)) shelf().write(lesson, item, work);
  }
}

/** A lesson's part. True if the lesson is in the progress page's frame, and so is not being read. */
export function serveRelay() {
  if (!onDisk) return false;
  withStorage((storage) => storage.setItem(MARK, ""));
  if (window.name !== FRAME) return false;
  addEventListener("message", ({ source, data }) => {
    if (source !== parent || data?.subject !== FRAME || data.book !== page().book) return;
    if (data.erase) shelf().erase();
    takeNewer(data.entries);
    parent.postMessage({ subject: FRAME, entries: shelf().everything().entries }, "*");
  });
  parent.postMessage({ subject: FRAME }, "*");
  return true;
}

/**
 * The progress page's part. False if a lesson did not answer.
 * @param {{id: string, url: string}[]} lessons
 * @param {{erase?: boolean}} [options]
 */
export async function relay(lessons, options = {}) {
  const { book } = page();
  const { entries } = shelf().everything();
  let complete = true;
  for (const { id, url } of lessons) {
    if (!onDisk || withStorage((storage) => storage.getItem(MARK)) !== null) break;
    const own = entries.filter((entry) => entry.page === id);
    const theirs = await exchange(url, { subject: FRAME, book, entries: own, ...options });
    if (theirs) takeNewer(theirs);
    else complete = false;
  }
  return complete;
}

/**
 * @param {string} url
 * @param {object} message
 * @returns {Promise<import("./format.js").Entry[] | undefined>}
 */
function exchange(url, message) {
  const frame = Object.assign(document.createElement("iframe"), { name: FRAME, hidden: true, src: url });
  const over = new AbortController();
  return new Promise((resolve) => {
    const finish = (/** @type {import("./format.js").Entry[] | undefined} */ entries) => {
      over.abort();
      frame.remove();
      resolve(entries);
    };
    const listen = (/** @type {MessageEvent} */ { source, data }) => {
      if (source !== frame.contentWindow || data?.subject !== FRAME) return;
      if (data.entries) finish(data.entries);
      else frame.contentWindow?.postMessage(message, "*");
    };
    addEventListener("message", listen, { signal: over.signal });
    setTimeout(() => finish(undefined), PATIENCE);
    document.body.append(frame);
  });
}
