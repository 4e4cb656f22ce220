/**
 * Answers requests with a site's own runtime, for `tiza check`. Each line of input is a `page`, with paths for
 * addresses and the parts to `start` with, or a `request` made on the last page. Each gets a line back.
 */

import "./as-worker.js";
import { readFileSync } from "node:fs";
import process from "node:process";
import { createInterface } from "node:readline";
import { unpack } from "../js/python/archive.js";
import { Interpreter } from "../js/python/interpreter.js";

/** @param {string[]} paths Of the chunks' scripts, or of what they hold. */
function stream(paths) {
  return new ReadableStream({
    async start(output) {
      for (const path of paths) {
        const content = readFileSync(path);
        const isScript = path.endsWith(".js");
        output.enqueue(isScript ? await new Function("tizaDeliver", `return ${content}`)(unpack) : content);
      }
      output.close();
    },
  });
}

/** @type {Interpreter | undefined} */
let interpreter;
/** @type {any} */
let current;
for await (const line of createInterface({ input: process.stdin })) {
  const { page, request } = JSON.parse(line);
  /** @type {string[]} */
  const emitted = [];
  let reply = "{}";
  current = page ?? current;
  interpreter ??= new Interpreter((part) => stream(current.parts[part]), current.start, {
    ...current.env,
    PYTHONHASHSEED: "0",
  });
  if (page) {
    await interpreter.forget();
  } else {
    await interpreter.answer(JSON.stringify(request), current.uses, {
      reply(text) {
        reply = text;
      },
      emit: (text) => emitted.push(text),
      around: (run) => run(),
    });
  }
  process.stdout.write(`[${reply},[${emitted}]]\n`);
}
process.exit();
