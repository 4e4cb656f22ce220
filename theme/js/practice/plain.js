/** What an element says, as a line of plain text. */

import { all } from "../reading/elements.js";

/** A formula is given as its TeX, and a picture as its description. @param {HTMLElement} root */
export function plainText(root) {
  const copy = /** @type {HTMLElement} */ (root.cloneNode(true));
  for (const source of all(copy, "annotation"))
    source.closest(".katex, math")?.replaceWith(source.textContent);
  for (const drawn of all(copy, ".katex-html")) drawn.remove();
  for (const picture of all(copy, "img")) picture.replaceWith(picture.getAttribute("alt") ?? "");
  return copy.textContent.replace(/\s+/g, " ").trim();
}
