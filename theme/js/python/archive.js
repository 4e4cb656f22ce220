/** Reads what `tiza/pyodide/archive.py` writes. */

import xz from "xz-decompress";

/** The browser's own is far quicker, but older ones lack it. @type {(text: string) => Uint8Array<ArrayBuffer>} */
const fromBase64 =
  Uint8Array.fromBase64 ??
  ((text) => {
    const binary = atob(text);
    const bytes = new Uint8Array(binary.length);
    for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
    return bytes;
  });

/** @param {string} chunk What a chunk's script delivers. */
export async function unpack(chunk) {
  const stream = /** @type {ReadableStream} */ (new Response(fromBase64(chunk)).body);
  return new Uint8Array(await new Response(new xz.XzReadableStream(stream)).arrayBuffer());
}

/**
 * An archive is a line of JSON with paths and sizes, and then the files' bytes. An entry that also names a `part`
 * has no bytes here: they come with that part.
 * @param {Uint8Array} archive
 * @returns {Generator<{path: string, size: number, bytes: Uint8Array, part?: string}>}
 */
export function* entries(archive) {
  let offset = archive.indexOf(10) + 1;
  for (const [path, size, part] of JSON.parse(new TextDecoder().decode(archive.subarray(0, offset)))) {
    const start = offset;
    if (!part) offset += size;
    yield { path, size, part, bytes: archive.subarray(start, offset) };
  }
}
