/**
 * The worker that runs Python, and the one that unpacks its chunks meanwhile: the first message says which this is.
 * `python/supplier.js` starts both.
 */

import { unpack } from "../python/archive.js";
import { Outbox } from "../python/formulas.js";
import { Inbox } from "../python/inbox.js";
import { Interpreter } from "../python/interpreter.js";
import { base } from "../python/plan.js";

/** Taken now, since a reader's code can reach the worker's globals. */
const post = /** @type {(message: object) => void} */ (self.postMessage.bind(self));

/** Milliseconds after the start, when the first frames are drawn, at which the page gets what it may keep. */
const KEEP_AFTER = 1500;

/** @type {Interpreter} */
let interpreter;
let ready = false;
/** @type {Set<string>} What the page has sent or is sending. */
const asked = new Set();
let katexPending = false;

const inbox = new Inbox();
const outbox = new Outbox(post, () => {
  katexPending = true;
  ask("katex");
});

/** @param {string} part */
function ask(part) {
  if (!asked.has(part)) post({ type: "need", parts: [part] });
  asked.add(part);
}

function tellIfLoaded() {
  if (ready && !inbox.waiting && !katexPending) post({ type: "loaded" });
}

/** @type {Record<string, (message: any) => void | Promise<void>>} */
const handlers = {
  unpacker({ port }) {
    // One at a time, or the first, which Python is waiting for, would be done only with the last.
    let turn = Promise.resolve();
    handlers.chunk = (chunk) => {
      turn = turn.then(async () => {
        const content = await unpack(chunk.content);
        port.postMessage({ ...chunk, content }, [content.buffer]);
      });
      return turn;
    };
  },
  async start({ parts, formulas, env, port, kept, keeps }) {
    port.onmessage = (/** @type {MessageEvent} */ { data }) => {
      inbox.receive(data);
      tellIfLoaded();
    };
    for (const part of formulas ? ["katex", ...parts] : parts) asked.add(part);
    katexPending = formulas;
    /** @type {Record<string, Uint8Array<ArrayBuffer>[]>} */
    const copies = keeps ? Object.fromEntries(base(parts).map((part) => [part, []])) : {};
    const source = (/** @type {string} */ part) => {
      if (kept?.parts[part]) return kept.parts[part].stream();
      ask(part);
      return inbox.open(part, copies[part]);
    };
    /** @param {import("../python/snapshot.js").Snapshot} snapshot */
    const keep = ({ memory, ...layout }) =>
      setTimeout(() => {
        const blobs = Object.entries(copies).map(([part, chunks]) => [part, new Blob(chunks.splice(0))]);
        post({
          type: "keep",
          kept: { parts: Object.fromEntries(blobs), memory: new Blob([memory]), layout },
        });
      }, KEEP_AFTER);
    const restore = kept?.memory
      .arrayBuffer()
      .then((/** @type {ArrayBuffer} */ memory) => ({ ...kept.layout, memory: new Uint8Array(memory) }));
    interpreter = new Interpreter(source, parts, env, { restore, keep: keeps ? keep : undefined });
    await interpreter.ready();
    ready = true;
    tellIfLoaded();
  },
  katex({ content }) {
    outbox.receiveKatex(content);
    katexPending = false;
    tellIfLoaded();
  },
  file: ({ name, bytes }) => interpreter.putFile(name, bytes),
  request({ id, text, macros, uses, later }) {
    /** @type {import("../python/interpreter.js").Watcher} */
    const watcher = {
      reply: (reply) => outbox.send({ type: "reply", id, text: reply }, macros),
      emit: (part) => outbox.send({ type: "emit", id, text: part }, macros),
      async around(run) {
        post({ type: "running", id });
        const result = await run();
        post({ type: "ran", id });
        return result;
      },
      async pause(load) {
        post({ type: "ran", id });
        await load();
        post({ type: "running", id, resumed: true });
      },
    };
    return interpreter.answer(text, uses, watcher, later);
  },
};

self.onmessage = async ({ data }) => {
  try {
    await handlers[data.type](data);
  } catch (error) {
    post({ type: "failure", detail: String(error) });
  }
};
