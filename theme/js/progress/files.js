/** Saves the reader's work to a file, and reads it from one. */

import { page } from "../page.js";
import { fromFile, MAX_FILE_BYTES, toFile } from "./format.js";
import { isOfThisBook } from "./gather.js";
import { bookAddress } from "./host.js";

/** @typedef {import("./format.js").Contents} Contents */

/** @param {string} name Without its suffix. @param {Omit<Contents, "book">} contents */
export function download(name, contents) {
  const { book, hasId } = page();
  const text = toFile({ book, address: hasId ? undefined : bookAddress(), ...contents });
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(document.createElement("a"), { href, download: `${name}.json` }).click();
}

/** The entries of a file, or why it is refused. @param {File} file */
export async function entriesOf(file) {
  const contents = file.size > MAX_FILE_BYTES ? "too-big" : fromFile(await file.text());
  if (typeof contents === "string") return contents;
  return belongsHere(contents) ? contents.entries : "other-book";
}

/** Where either book has no id, a title proves nothing, unless the file has nothing else to go by. @param {Contents} contents */
function belongsHere({ book, address, entries }) {
  if (address === undefined) return book === page().book;
  if (address === bookAddress() || isOfThisBook(entries)) return true;
  return book === page().book && !entries.some(({ work }) => work.asked);
}
