/**
 * Follows links within the book by replacing the page and keeping the scripts, so that Python stays running.
 * Whenever that cannot be done faithfully, the browser loads the address as usual.
 */

import { page, siteUrl } from "../page.js";
import { all, pause, within } from "./elements.js";
import { goToAnchor, goToTitle, rememberPlace, restorePlace } from "./place.js";

const VIEW = "tiza-view";
const AUTHORS_SCRIPTS = "script:not([type='application/json'])";
/** Characters of HTML parsed between pauses. */
const SLICE = 100_000;
const SCROLL_PAUSE = 150;

const view = () => /** @type {HTMLElement} */ (document.getElementById(VIEW));

/** @param {boolean} waiting */
function showWaiting(waiting) {
  view().querySelector(".masthead")?.classList.toggle("navigating", waiting);
}

/** An address without its fragment. @param {{href: string}} url */
export const documentOf = (url) => url.href.replace(/#.*/s, "");

/**
 * The page at `url`, parsed; null if it needs other scripts or styles than those that are loaded.
 * @param {string} url
 * @param {AbortSignal} signal
 */
async function fetchPage(url, signal) {
  const response = await fetch(url, { signal });
  if (!response.ok) return null;
  const text = await response.text();
  const next = document.implementation.createHTMLDocument();
  next.open();
  for (let start = 0; start < text.length; start += SLICE) {
    next.write(text.slice(start, start + SLICE));
    await pause();
    signal.throwIfAborted();
  }
  next.close();
  const data = JSON.parse(next.getElementById("tiza-page")?.textContent ?? "{}");
  const same = data.book === page().book && data.build === page().build;
  return same && !next.getElementById(VIEW)?.querySelector(AUTHORS_SCRIPTS) ? next : null;
}

/** @param {Document} next */
function replacePage(next) {
  for (const old of all(document.head, "[data-page]")) old.remove();
  document.head.append(...all(next.head, "[data-page]"));
  document.title = next.title;
  document.documentElement.lang = next.documentElement.lang;
  document.documentElement.dir = next.documentElement.dir;
  view().replaceWith(/** @type {HTMLElement} */ (next.getElementById(VIEW)));
}

/** @param {(root: HTMLElement, signal: AbortSignal) => void} mount Called for each page; `signal` is its end. */
export function startNavigation(mount) {
  // From file:// and in a sandboxed frame, `fetch` is refused. An author's script cannot be undone.
  const inPlace =
    location.protocol.startsWith("http") && origin !== "null" && !view().querySelector(AUTHORS_SCRIPTS);
  const site = siteUrl().href;
  let shown = location.pathname;
  let stay = new AbortController();
  let journey = new AbortController();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let scrolling;

  const remember = () => {
    clearTimeout(scrolling);
    if (location.pathname === shown && !document.documentElement.dataset.presenting) rememberPlace();
  };
  const abandonJourney = () => {
    journey.abort();
    journey = new AbortController();
    showWaiting(false);
  };

  /** @param {string} url @param {boolean} isNew False when the history has already moved there. */
  const visit = async (url, isNew) => {
    abandonJourney();
    const { signal } = journey;
    showWaiting(true);
    const next = await fetchPage(url, signal).catch(() => null);
    if (signal.aborted) return;
    showWaiting(false);
    if (!next) return isNew ? location.assign(url) : location.reload();
    remember();
    stay.abort();
    stay = new AbortController();
    if (isNew) history.pushState(null, "", url);
    shown = location.pathname;
    replacePage(next);
    mount(view(), stay.signal);
    goToTitle();
    if (!restorePlace()) goToAnchor();
  };

  document.addEventListener("click", (event) => {
    const link = within(event, "a[href]");
    const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
    if (!(link instanceof HTMLAnchorElement) || event.defaultPrevented || modified) return;
    if (link.target || link.hasAttribute("download")) return;
    remember();
    if (documentOf(link) === documentOf(location) && link.href.includes("#")) {
      // The browser tells of a move to another anchor, but not of one to the anchor that it is at.
      if (link.href === location.href) goToAnchor();
    } else if (inPlace && link.href.startsWith(site) && link.pathname.endsWith(".html") && !link.search) {
      event.preventDefault();
      if (link.href === location.href) goToTitle();
      else visit(link.href, true);
    }
  });
  addEventListener("popstate", () => {
    clearTimeout(scrolling);
    if (location.pathname !== shown) return visit(location.href, false);
    abandonJourney();
    if (!restorePlace()) goToAnchor();
  });
  const scrolled = () => {
    clearTimeout(scrolling);
    scrolling = setTimeout(remember, SCROLL_PAUSE);
  };
  addEventListener("scroll", scrolled, { passive: true });
  // A click or a key may open a fold or a step, and the browser's Back button gives no warning.
  addEventListener("toggle", scrolled, { capture: true });
  addEventListener("click", (event) => within(event, "a[href]") || remember());
  addEventListener("beforeunload", remember);

  history.scrollRestoration = "manual";
  mount(view(), stay.signal);
  if (!restorePlace()) goToAnchor();
}
