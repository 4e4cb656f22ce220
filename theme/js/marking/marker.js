/** Marks an answer against its key, in the page and in the build alike. Each kind is a file of `../questions/`. */

import { ifReadable, Unreadable } from "./verdict.js";

/**
 * @typedef {import("./verdict.js").Verdict} Verdict
 *
 * What the build knows of the right answer: `marker` names its kind, and the rest is that kind's own.
 * @typedef {{marker: string, shown?: string, mistakes?: {key: Key, html: string}[]} & Record<string, any>} Key
 *
 * An answer as it is saved. One typed text is `typed.answer`.
 * @typedef {{chosen?: string[], typed?: Record<string, string>}} Response
 *
 * An attempt in the notation of SCORM 1.2.
 * @typedef {{type: string, response: string, correct: string}} Interaction
 *
 * The part of the page in which an answer is given.
 * @typedef {object} Control
 * @property {() => Response} read
 * @property {(response: Response, verdict: Verdict | undefined) => void} show With a verdict once it is marked.
 * @property {() => string} said What is on screen, as a line of plain text.
 *
 * @typedef {{language: string, marker: Marker}} Context
 *
 * A kind has `markText` if its answer is one typed text, and otherwise `markResponse` and `control`.
 * @typedef {object} Kind
 * @property {(text: string, key: any, context: Context) => Verdict} [markText] May throw `Unreadable`.
 * @property {(text: string, key: any, context: Context) => string} [tex] How the text is read, for the preview.
 * @property {(response: Response, key: any, context: Context) => Verdict} [markResponse]
 * @property {(root: HTMLElement, signal: AbortSignal) => Control} [control] It sends `input` events from within `root`.
 * @property {(response: Response, key: any, context: Context) => Interaction} [interaction]
 */

export class Marker {
  /** @param {(name: string) => Kind} kindNamed */
  constructor(kindNamed) {
    this.kindNamed = kindNamed;
  }

  /** @param {Key} key @param {Response} response @param {string} language @returns {Verdict} */
  mark(key, response, language) {
    const { markResponse } = this.kindNamed(key.marker);
    if (markResponse) return markResponse(response, key, { language, marker: this });
    return this.markText(key, response.typed?.answer ?? "", language);
  }

  /** @param {Key} key @param {string} text @param {string} language @returns {Verdict} */
  markText(key, text, language) {
    if (!text.trim()) return { result: null, note: "answer.empty" };
    try {
      const verdict = this.kindNamed(key.marker).markText?.(text, key, { language, marker: this });
      if (verdict?.result !== "wrong") return verdict ?? { result: null };
      const mistake = key.mistakes?.find(
        (each) => this.markText(each.key, text, language).result === "right",
      );
      return mistake ? { result: "wrong", html: mistake.html } : verdict;
    } catch (error) {
      if (error instanceof Unreadable) return { result: null, note: error.message, values: error.values };
      throw error;
    }
  }

  /** TeX for how `text` is read; "" if it is unreadable, or if there is nothing to show. @param {Key} key @param {string} text @param {string} language */
  tex(key, text, language) {
    const { tex } = this.kindNamed(key.marker);
    return (text.trim() && ifReadable(() => tex?.(text, key, { language, marker: this }))) || "";
  }

  /** @param {Key} key @param {Response} response @param {string} language @returns {Interaction} */
  interaction(key, response, language) {
    const own = this.kindNamed(key.marker).interaction?.(response, key, { language, marker: this });
    return own ?? { type: "fill-in", response: response.typed?.answer ?? "", correct: key.shown ?? "" };
  }
}
