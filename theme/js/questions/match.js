/** Items to pair. A response lists each item's key followed by its partner's. */

import { together, verdict } from "../marking/verdict.js";
import { showField } from "../practice/fields.js";
import { all } from "../reading/elements.js";

/**
 * @typedef {{pairs: [string, string][], partners: string[]}} Key
 * @typedef {import("../marking/marker.js").Response} Response
 */

/** @param {Response} response @param {string} left */
function partnerOf({ chosen = [] }, left) {
  return chosen.find((_, at) => at % 2 === 1 && chosen[at - 1] === left) ?? "";
}

/** @param {Response} response @param {Key} key */
export function markResponse(response, { pairs, partners }) {
  return together(
    pairs.map(([left, right]) => {
      const given = partnerOf(response, left);
      return partners.includes(given)
        ? verdict(given === right)
        : { result: null, note: "answer.pairs-left" };
    }),
  );
}

/** @param {HTMLElement} root @returns {import("../marking/marker.js").Control} */
export function control(root) {
  const menus = /** @type {HTMLSelectElement[]} */ (all(root, "select[data-left]"));
  const leftOf = (/** @type {HTMLSelectElement} */ menu) => menu.dataset.left ?? "";
  return {
    read: () => ({ chosen: menus.flatMap((menu) => (menu.value ? [leftOf(menu), menu.value] : [])) }),
    show(response, marked) {
      for (const [at, menu] of menus.entries())
        showField(menu, partnerOf(response, leftOf(menu)), marked, at);
    },
    said: () => menus.map((menu) => `${menu.ariaLabel} → ${menu.selectedOptions[0]?.text}`).join("; "),
  };
}

/** @param {Response} response @param {Key} key */
export function interaction(response, { pairs, partners }) {
  const coded = (/** @type {string[]} */ keys) =>
    keys
      .map((key, at) => `${((at + 1) % 36).toString(36)}.${(10 + partners.indexOf(key)).toString(36)}`)
      .join();
  return {
    type: "matching",
    response: coded(pairs.map(([left]) => partnerOf(response, left))),
    correct: coded(pairs.map(([, right]) => right)),
  };
}
