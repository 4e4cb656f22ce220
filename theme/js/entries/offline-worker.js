/** The service worker of a book that a reader keeps. It only answers requests; `offline/button.js` fills the copy. */

import { keptFile } from "../offline/copy.js";

/** Milliseconds for which a weak signal is waited for, before the kept page is shown. */
const PATIENCE = 3000;

const worker = /** @type {any} */ (globalThis);
/** @type {string} */
const site = worker.registration.scope;

/**
 * An asset's name changes with its content, so the kept one is always right. A page comes from the network
 * whenever that answers, so a new edition shows at once.
 * @param {Request} request
 */
async function answer(request) {
  const url = new URL(request.url);
  const kept = await keptFile(site, url).catch(() => undefined);
  if (!kept) return fetch(request);
  // Some browsers play a video only from a server that sends it in parts.
  if (url.href.startsWith(`${site}assets/`) && !request.headers.has("Range")) return kept;
  const fresh = fetch(request, { cache: "no-cache" }).then(
    (response) => (response.status >= 500 ? kept : response),
    () => kept,
  );
  return Promise.race([fresh, new Promise((resolve) => setTimeout(resolve, PATIENCE, kept))]);
}

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { method, url } = event.request;
  // An address with a version is the page asking for a new edition's file, which no kept one may stand in for.
  const updating = new URL(url).searchParams.has("v") && event.request.mode !== "navigate";
  if (method === "GET" && url.startsWith(site) && !updating) event.respondWith(answer(event.request));
});
