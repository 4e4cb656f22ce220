/** "Keep the book offline". Until the reader presses it, nothing is fetched, stored or registered. */

import { siteUrl, t } from "../page.js";
import { all, element } from "../reading/elements.js";
import { cacheName, keptListing, update } from "./copy.js";

/** @typedef {{name: "absent" | "saving" | "done" | "failed", note?: string, percent?: number}} State */

/** Milliseconds after a page opens at which a kept book looks for a new edition: Python starts first. */
const CHECK_AFTER = 2000;

/** These outlive a page, as following a link keeps the scripts and a download goes on. @type {State} */
let state = { name: "absent" };
let redraw = () => {};
let started = false;
/** @type {{prompt(): Promise<unknown>} | null} The browser's offer to install the book. */
let installer = null;

/** @param {State} next */
function show(next) {
  state = next;
  redraw();
}

/** Browsers fetch a manifest as soon as a page names it, so only a book that is kept names its own. @param {string} site */
function offerInstallation(site) {
  if (document.querySelector("link[rel=manifest]")) return;
  addEventListener("beforeinstallprompt", (event) => {
    installer = /** @type {any} */ (event);
    redraw();
  });
  document.head.append(element("link", { rel: "manifest", href: `${site}book.webmanifest` }));
}

/** Two tabs take turns. @param {string} site @param {(fraction: number) => void} onProgress */
async function store(site, onProgress) {
  await navigator.locks.request(cacheName(site), () => update(site, onProgress));
  const registration = await navigator.serviceWorker.register(`${site}offline-worker.js`);
  const worker = registration.active ?? registration.waiting ?? registration.installing;
  while (worker && worker.state !== "activated") {
    if (worker.state === "redundant") throw new Error("The service worker did not start");
    await new Promise((resume) => worker.addEventListener("statechange", resume, { once: true }));
  }
}

/** @param {string} site */
async function keep(site) {
  show({ name: "saving", percent: 0 });
  try {
    await store(site, (fraction) => show({ name: "saving", percent: Math.floor(fraction * 99) }));
    navigator.storage.persist();
    offerInstallation(site);
    show({ name: "done", note: t("offline.ready") });
  } catch (error) {
    const full = error instanceof DOMException && error.name === "QuotaExceededError";
    // Half a copy must not take the room that the reader's work needs.
    if (full) await remove(site);
    show({ name: "failed", note: full ? t("offline.full") : t("offline.failed") });
  }
}

/** The worker may be that of another book, in a folder above this one. @param {string} site */
async function ownWorker(site) {
  const registration = await navigator.serviceWorker.getRegistration(site);
  return registration?.scope === site ? registration : undefined;
}

/** @param {string} site */
async function remove(site) {
  await navigator.locks.request(cacheName(site), () => caches.delete(cacheName(site)));
  await (await ownWorker(site))?.unregister();
  show({ name: "absent", note: t("offline.removed") });
}

/** Carry on from an earlier visit. @param {string} site */
async function resume(site) {
  if (!(await caches.has(cacheName(site)))) return;
  if (!((await keptListing(site)) && (await ownWorker(site)))) return keep(site);
  show({ name: "done" });
  offerInstallation(site);
  // With no network, the edition that is kept stays as it is. Another tab may have removed it.
  const check = async () => {
    if (navigator.onLine && (await keptListing(site))) await store(site, () => {}).catch(() => {});
  };
  setTimeout(check, CHECK_AFTER);
  addEventListener("online", check);
}

/** @param {HTMLElement} root */
export function mount(root) {
  const [button] = all(root, "[data-action=keep-offline]");
  const box = button?.parentElement;
  if (!box) return;
  const possible = location.protocol.startsWith("http") && origin !== "null" && "serviceWorker" in navigator;
  if (!possible || parent !== window) return box.remove();

  const site = siteUrl().href;
  const [status] = all(box, "[role=status]");
  const invitation = button.textContent;
  const quiet = { type: "button", class: "button quiet" };
  const install = element("button", quiet, t("offline.install"));
  const discard = element("button", { ...quiet, "data-action": "remove-offline" }, t("offline.remove"));
  status.before(install, discard);

  redraw = () => {
    const { name, note = "", percent = 0 } = state;
    const labels = { saving: t("offline.saving", { percent }), done: t("offline.done") };
    const busy = name === "saving" || name === "done";
    button.dataset.state = name;
    button.ariaDisabled = String(busy);
    button.textContent = busy ? labels[name] : invitation;
    status.textContent = note;
    install.hidden = !(name === "done" && installer);
    discard.hidden = !(name === "done" || name === "failed");
  };
  button.addEventListener("click", () => button.ariaDisabled === "true" || keep(site));
  discard.addEventListener("click", () => remove(site).then(() => button.focus()));
  install.addEventListener("click", () => {
    installer?.prompt();
    installer = null;
    redraw();
  });
  redraw();
  // A browser that blocks storage refuses even the question.
  if (!started) resume(site).catch(() => box.remove());
  started = true;
}
