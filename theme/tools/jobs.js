/**
 * How the build talks to a typesetter. The first line of input is the book's macros; each later one is a
 * JSON list of jobs. Each list is answered by its length in bytes on a line, then, divided by NULs, every
 * job's HTML and its error, of which either may be empty.
 */

import { createInterface } from "node:readline";

/**
 * @typedef {["inline" | "display" | "html", string, string[]]} Job A mode, the source, and earlier definitions.
 * @typedef {string[]} Answer
 */

// Typesetters remark on characters that their fonts lack, and `\message` prints: neither belongs in the answer.
console.log = console.warn = console.error = () => {};

/** @param {(job: Job, macros: Record<string, string>) => Answer | Promise<Answer>} answer */
export async function answerJobs(answer) {
  let macros;
  for await (const line of createInterface({ input: process.stdin })) {
    if (!macros) {
      macros = JSON.parse(line);
      continue;
    }
    const answers = [];
    for (const job of JSON.parse(line)) answers.push(...(await answer(job, macros)));
    const reply = Buffer.from(answers.join("\0"));
    process.stdout.write(`${reply.length}\n`);
    process.stdout.write(reply);
  }
}
