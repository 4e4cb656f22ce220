/** What the build says about the page on screen. */

/**
 * @typedef {object} PageData
 * @property {string} book Its `id`, or else its title as a slug.
 * @property {boolean} hasId Whether `book` tells it from every other book.
 * @property {string} source Stands for the book's folder, in a single file; otherwise empty.
 * @property {string} outline In a single file, a digest of the book's titles and its lessons' and items' names.
 * @property {string} page Identifies the lesson, in every edition.
 * @property {string} language
 * @property {string} root The way from this page up to the site's root: "" or "../".
 * @property {string} build Changes with the theme or the book's Python.
 * @property {Record<string, string>} assets Entry name to address, from the site's root.
 * @property {Record<string, string>} strings The interface text that scripts show.
 * @property {Record<string, string>} phrases The interface text that Python shows.
 * @property {Record<string, string>} macros
 * @property {string[]} items Identifiers of the page's graded items.
 * @property {Record<string, import("./progress/fit.js").Lesson>} lessons This one, or on the progress page all.
 * @property {{id: string, url: string, title: string}[]} places Where the cover or the progress page may resume.
 * @property {string} folder Where the page's cells and exercises work, from the book's `content/`.
 * @property {any} python What the runtime needs to start; null on a page without Python.
 */

/** @type {WeakMap<Element, PageData>} */
const parsed = new WeakMap();

/** Ask on each use: following a link replaces the page and keeps the scripts. */
export function page() {
  const element = /** @type {HTMLElement} */ (document.getElementById("tiza-page"));
  if (!parsed.has(element)) parsed.set(element, JSON.parse(element.textContent ?? ""));
  return /** @type {PageData} */ (parsed.get(element));
}

/** The address of the site's root folder. */
export const siteUrl = () => new URL(page().root || ".", location.href);

/**
 * An interface string, with each `{name}` replaced.
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
export function t(key, values) {
  return fill(page().strings[key] ?? key, values);
}

/**
 * @param {string} text
 * @param {Record<string, string | number>} [values]
 */
export function fill(text, values = {}) {
  return text.replace(/\{(\w+)\}/g, (all, name) => String(values[name] ?? all));
}
