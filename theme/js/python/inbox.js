/** Turns the chunks that reach the worker, in any order, into a stream for each part. */

/**
 * @typedef {object} Transfer
 * @property {ReadableStreamDefaultController<Uint8Array>} output
 * @property {Map<number, Uint8Array>} early
 * @property {number} next
 * @property {Uint8Array[]} [copy]
 */

export class Inbox {
  /** @type {Map<string, Transfer>} */
  #transfers = new Map();

  get waiting() {
    return this.#transfers.size > 0;
  }

  /**
   * @param {string} part
   * @param {Uint8Array[]} [copy] Gets the chunks too, in order.
   * @returns {ReadableStream<Uint8Array>}
   */
  open(part, copy) {
    return new ReadableStream({
      start: (output) => void this.#transfers.set(part, { output, early: new Map(), next: 0, copy }),
    });
  }

  /** @param {{part: string, index: number, length: number, content: Uint8Array}} chunk */
  receive({ part, index, length, content }) {
    const transfer = /** @type {Transfer} */ (this.#transfers.get(part));
    transfer.early.set(index, content);
    if (transfer.copy) transfer.copy[index] = content;
    for (; transfer.early.has(transfer.next); transfer.next++) {
      transfer.output.enqueue(/** @type {Uint8Array} */ (transfer.early.get(transfer.next)));
      transfer.early.delete(transfer.next);
    }
    if (transfer.next === length) {
      transfer.output.close();
      this.#transfers.delete(part);
    }
  }
}
