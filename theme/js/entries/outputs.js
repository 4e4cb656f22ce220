/** Cleans what a cell draws, which may come from data or from someone else's code: no script, no other host. */

import DOMPurify from "dompurify";

const OWN_SOURCE = /^(?:data:|#)/;
const LOADS_A_FILE = /\\|url\((?!\s*["']?(?:#|data:))|image-set\(/i;
const CONTROLS = ["INPUT", "SELECT", "TEXTAREA"];

DOMPurify.addHook("uponSanitizeAttribute", (node, attribute) => {
  const { attrName: name, attrValue: value } = attribute;
  const isSource =
    ["src", "poster", "background"].includes(name) || (/href$/.test(name) && node.nodeName !== "A");
  const isText = /^(?:data-|aria-|alt$|title$|value$)/.test(name);
  if (isSource ? !OWN_SOURCE.test(value) : !isText && LOADS_A_FILE.test(value)) attribute.keepAttr = false;
  // Such names would hide properties of the document, or the page's own settings.
  if (name === "name" ? !CONTROLS.includes(node.nodeName) : name === "id" && value.startsWith("tiza"))
    attribute.keepAttr = false;
});

/** @param {string} html */
export function clean(html) {
  return DOMPurify.sanitize(html, {
    ADD_TAGS: ["semantics", "annotation", "use"],
    FORBID_TAGS: ["style", "form", "dialog"],
    FORBID_ATTR: ["srcset", "form", "popover"],
    SANITIZE_DOM: false,
  });
}

/** @type {any} */ (globalThis).tizaDeliver(clean);
