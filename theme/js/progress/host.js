/** The page that frames the book on behalf of an LMS, if there is one. docs/progress.md describes it. */

import { page, siteUrl } from "../page.js";
import { readText } from "./storage.js";

/**
 * @typedef {object} Interaction An attempt, in the notation of SCORM 1.2.
 * @property {string} type
 * @property {string} [response]
 * @property {string} [correct]
 *
 * @typedef {object} Host
 * @property {string} student
 * @property {string} [attempt] Names the student's record in the LMS, and so the work that goes with it.
 * @property {boolean} [inherits] The record began before attempts had names.
 * @property {boolean} [counts] False in a preview.
 * @property {(page: string, item: string) => boolean} [tracks] Whether it holds each result that the item has had.
 * @property {(page: string, item: string) => "right" | "wrong" | undefined} result
 * @property {(graded: {page: string, item: string, result: string, type: string, response: string}) => void} record
 * @property {(attempt: Interaction & {page: string, item: string, result?: string}) => void} [interaction]
 * @property {(position: {page: string, url: string, anchor: string}) => void} position
 */

/** @returns {Host | undefined} */
export function host() {
  try {
    return /** @type {any} */ (parent).tizaHost;
  } catch {
    return undefined; // The parent is of another origin.
  }
}

/** @type {string | undefined} */
let address;

/** The path of the site's root. */
export function siteAddress() {
  address ??= location.pathname.startsWith("/") ? siteUrl().pathname : "";
  return address;
}

/** What a book with no id is known by. */
export const bookAddress = () =>
  document.querySelector("script[data-book-source]")?.getAttribute("data-book-source") ||
  page().source ||
  siteAddress();

/** The key under which the SCORM launcher notes that an LMS serves the book at an address. @param {string} root */
export const launchedKey = (root) => `tiza/1/launched/${root}`;

/** @type {boolean | undefined} */
let detached;

/** Whether this is a page of an LMS's package that was opened outside the LMS's player, as in a new tab. */
export function isDetached() {
  detached ??=
    !host() && (siteAddress().includes("/mod_scorm/content/") || readText(launchedKey(siteAddress())) !== "");
  return detached;
}
