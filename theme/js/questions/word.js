/** A word or a short phrase. Case, accents and spacing are forgiven, unless the key is strict about them. */

import { verdict, wrong } from "../marking/verdict.js";

/** @typedef {{accepted: string[], strict?: string[]}} Key */

/** @type {Record<string, (text: string) => string>} */
const FORGIVEN = {
  case: (text) => text.toUpperCase().toLowerCase(),
  // In other scripts a mark makes another letter.
  accents: (text) => text.replace(/(?<=[\p{sc=Latin}\p{sc=Greek}])\p{M}+/gu, ""),
  spacing: (text) => text.replace(/(?<=[\p{L}\p{M}])-(?=\p{L})|(?<!\d) | (?!\d)/gu, ""),
};

/** @param {string} text @param {string[]} strict */
function fold(text, strict) {
  const plain = text
    .normalize("NFKD")
    .replace(/\p{Cf}/gu, "")
    .replace(/[‘’ʼ`]/g, "'")
    .replace(/[\p{Pd}−]/gu, "-")
    .replace(/\s+/g, " ")
    .trim()
    .replace(/(?<=[\p{L}\p{M}])\.$/u, "");
  return Object.entries(FORGIVEN).reduce(
    (rest, [name, forgive]) => (strict.includes(name) ? rest : forgive(rest)),
    plain,
  );
}

/** @param {string} text @param {Key} key */
export function markText(text, { accepted, strict = [] }) {
  const matches = (/** @type {string[]} */ rules) =>
    accepted.some((word) => fold(word, rules) === fold(text, rules));
  if (matches(strict)) return verdict(true);
  return matches([]) ? wrong("answer.spelling") : verdict(false);
}
