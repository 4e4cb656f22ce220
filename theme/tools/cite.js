/** Formats an edition's citations with citeproc-js. tiza/resolve/citations/ writes the request. */

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const CSL = createRequire(import.meta.url)("citeproc");
CSL.debug = () => {};

const request = JSON.parse(readFileSync(0, "utf8"));
const items = new Map(request.items.map((/** @type {any} */ item) => [item.id, item]));

/** @param {{DOI?: string, URL?: string}} item */
function addressOf({ DOI, URL = "" }) {
  const address = DOI ? `https://doi.org/${encodeURI(DOI)}` : URL;
  return /^https?:\/\//.test(address) ? address.replace(/["<>&]/g, (sign) => `&#${sign.charCodeAt(0)};`) : "";
}

const system = {
  retrieveLocale: (/** @type {string} */ name) => request.locales[name] ?? request.locales["en-US"],
  retrieveItem: (/** @type {string} */ id) => structuredClone(items.get(String(id))),
  /** @type {(field: any, before: string, text: string, after: string) => string} */
  variableWrapper({ context, variableNames: [name], itemData }, before, text, after) {
    const links = { title: request.linkTitles && itemData, DOI: itemData, URL: { URL: itemData.URL } };
    const address = context === "bibliography" && addressOf(Reflect.get(links, name) || {});
    return before + (address ? `<a href="${address}">${text}</a>` : text) + after;
  },
};

const engines = new Map();

/** @param {string} style */
function engine(style) {
  const xml = request.styles[style];
  if (!engines.has(xml)) {
    const made = new CSL.Engine(system, xml, request.locale, true);
    made.updateItems([...items.keys()]);
    engines.set(xml, made);
  }
  return engines.get(xml);
}

/**
 * A citation, with the part that is about each work marked with the work's id, which is a number.
 * @param {{style: string, items: any[]}} cluster
 */
function citation({ style, items: cited }) {
  const start = (/** @type {any} */ item) => `\ue002${item.id}\ue003`;
  const plain = engine(style).makeCitationCluster(structuredClone(cited));
  const marked = engine(style).makeCitationCluster(
    cited.map((item) => ({
      ...item,
      prefix: (item.prefix ?? "") + start(item),
      suffix: `${item.suffix ?? ""}\ue004`,
    })),
  );
  // Marks keep a style from joining works, as in "[1–3]". Such a citation is one link.
  const intact = marked.replace(/\ue002\d+\ue003|\ue004/g, "") === plain;
  return intact ? marked : `${start(cited[0])}${plain}\ue004`;
}

try {
  const [{ entry_ids }, entries] = engine("own").makeBibliography();
  const reply = {
    entries: entries.map((/** @type {string} */ html, /** @type {number} */ at) => [entry_ids[at][0], html]),
    citations: request.clusters.map(citation),
  };
  console.log(JSON.stringify(reply));
} catch (error) {
  console.log(JSON.stringify({ error: String(error) }));
}
