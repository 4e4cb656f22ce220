/** Reads what `tiza/pyodide/archive.py` writes. */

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
  return new Uint8Array(
    await new Response(stream.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer(),
  );
}

/**
 * An archive is a line of JSON with paths and sizes, and then the files' bytes.
 * @param {Uint8Array} archive
 * @returns {Generator<[string, Uint8Array]>}
 */
export function* entries(archive) {
  let offset = archive.indexOf(10) + 1;
  for (const [path, size] of JSON.parse(new TextDecoder().decode(archive.subarray(0, offset)))) {
    yield [path, archive.subarray(offset, offset + size)];
    offset += size;
  }
}
