/**
 * The copy of a book that a browser keeps: one cache, named by the book's address, with each file under its
 * version. The list of files is stored last, so the copy is always one whole edition.
 */

/** @typedef {{version: number, files: Record<string, [version: string, bytes: number, type: string]>}} Listing */

const LISTING = "offline.json";
const AT_ONCE = 4;

/** @param {string} site The address of the book's folder. */
export const cacheName = (site) => `tiza-offline ${site}`;

/** @param {string} site @param {string} name @param {string} version */
function addressOf(site, name, version) {
  return site + name.split("/").map(encodeURIComponent).join("/") + (version && `?v=${version}`);
}

/** The list of the edition that is kept, if one is. @param {string} site @returns {Promise<Listing | undefined>} */
export async function keptListing(site) {
  return (await caches.match(site + LISTING, { cacheName: cacheName(site) }))?.json();
}

/** The kept file for an address of the book, as a web host would find it. @param {string} site @param {URL} url */
export async function keptFile(site, url) {
  const path = decodeURIComponent(url.pathname.slice(new URL(site).pathname.length));
  const options = { cacheName: cacheName(site) };
  if (path.startsWith("assets/")) return caches.match(addressOf(site, path, ""), options);
  const files = (await keptListing(site))?.files ?? {};
  const name = [path, `${path}index.html`, `${path}.html`].find((name) => Object.hasOwn(files, name));
  return name ? caches.match(addressOf(site, name, files[name][0]), options) : undefined;
}

/** @param {string} address @param {RequestCache} cache */
async function download(address, cache) {
  const response = await fetch(address, { cache });
  if (!response.ok) throw new Error(`${address} answered ${response.status}`);
  return response;
}

/**
 * Make the copy the edition that is published now, fetching only what it lacks.
 * @param {string} site
 * @param {(fraction: number) => void} onProgress
 */
export async function update(site, onProgress) {
  const cache = await caches.open(cacheName(site));
  /** @type {Listing} */
  const listing = await (await download(site + LISTING, "no-store")).json();
  const held = new Set((await cache.keys()).map((request) => request.url));
  const missing = filesOf(site, listing).filter(({ address }) => !held.has(address));
  const total = missing.reduce((sum, { bytes }) => sum + bytes, 0);
  let done = 0;

  const fetchRest = async () => {
    for (let file = missing.pop(); file; file = missing.pop()) {
      const response = await download(file.address, file.version ? "no-cache" : "default");
      // A response that was redirected could not answer for a page, so only its body is kept.
      await cache.put(
        file.address,
        new Response(await response.blob(), { headers: { "Content-Type": file.type } }),
      );
      done += file.bytes;
      onProgress(done / (total || 1));
    }
  };
  for (const outcome of await Promise.allSettled(Array.from({ length: AT_ONCE }, fetchRest))) {
    if (outcome.status === "rejected") throw outcome.reason;
  }

  // A page of the edition that is being replaced may still be open, so its files stay until the next time.
  const wanted = [listing, (await keptListing(site)) ?? listing].flatMap((each) => filesOf(site, each));
  await cache.put(site + LISTING, new Response(JSON.stringify(listing)));
  held.delete(site + LISTING);
  for (const { address } of wanted) held.delete(address);
  await Promise.all([...held].map((address) => cache.delete(address)));
}

/** @param {string} site @param {Listing} listing */
function filesOf(site, listing) {
  return Object.entries(listing.files).map(([name, [version, bytes, type]]) => ({
    address: new URL(addressOf(site, name, version)).href,
    version,
    bytes,
    type,
  }));
}
