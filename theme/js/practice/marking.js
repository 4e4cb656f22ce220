/** Fetches the marker, and shows how a typed answer is being read. */

import { load } from "../load.js";
import { page, t } from "../page.js";
import { element } from "../reading/elements.js";

/** @typedef {import("../marking/marker.js").Marker} Marker */

/**
 * Loads a script once, or again if it failed.
 * @template T
 * @param {string} entry
 * @param {(delivered: any) => T} use
 * @returns {() => Promise<T | undefined>}
 */
function once(entry, use) {
  /** @type {Promise<T | undefined> | undefined} */
  let loading;
  return () => {
    loading ??= load(page().assets[entry]).then(use, () => {
      loading = undefined;
      return undefined;
    });
    return loading;
  };
}

/** @type {() => Promise<Marker | undefined>} */
export const loadMarker = once("marker", (marker) => marker);

/** The worker's KaTeX, which comes as text. @type {() => Promise<((html: string, macros: object) => string) | undefined>} */
export const loadTypesetter = once("katex", (source) => {
  document.head.appendChild(element("script", {}, source)).remove();
  return /** @type {any} */ (globalThis).tizaTypeset;
});
const NO_MACROS = {};

/**
 * @param {HTMLElement} place A `[data-reading]`.
 * @param {string} tex "" where there is nothing to show.
 */
export async function showReading(place, tex) {
  if ((place.dataset.reading ?? "") === tex) return;
  place.dataset.reading = tex;
  const typeset = tex && (await loadTypesetter());
  if (place.dataset.reading !== tex) return;
  place.innerHTML = typeset
    ? typeset(`<tiza-math>\\displaystyle ${element("span", {}, tex).innerHTML}</tiza-math>`, NO_MACROS)
    : "";
  if (typeset) place.prepend(element("span", { class: "typed-label" }, t("answer.read-as")), " ");
}

/** Why an answer was marked as it was: the author's hint, or our own note. @param {import("../marking/verdict.js").Verdict | undefined} verdict @returns {Node[]} */
export function reasons(verdict) {
  if (verdict?.html) return [Object.assign(element("span", {}), { innerHTML: verdict.html })];
  return verdict?.note ? [element("span", {}, t(verdict.note, verdict.values))] : [];
}
