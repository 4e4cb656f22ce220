/** Small helpers for building the theme's own controls. */

import { t } from "../page.js";

/** Bubbles from an element that a link leads to, so that what hides it (a tab, a derivation) can show it. */
export const REVEAL = "tiza:reveal";

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} [attributes]
 * @param {...(Node | string)} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** @param {ParentNode} root @param {string} selector */
export function all(root, selector) {
  return /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
}

/** The nearest element, from an event's target up, that matches. @param {Event} event @param {string} selector */
export function within(event, selector) {
  const { target } = event;
  return /** @type {HTMLElement | null} */ (target instanceof Element ? target.closest(selector) : null);
}

/**
 * Answer clicks on `[data-command=name]`.
 * @param {HTMLElement} root
 * @param {string} name
 * @param {(button: HTMLElement) => unknown} answer
 */
export function onCommand(root, name, answer) {
  root.addEventListener("click", (event) => {
    const button = within(event, `[data-command=${name}]`);
    if (button) answer(button);
  });
}

/**
 * A modal dialog, not yet open, with a close button after its `heading`.
 * @param {HTMLElement} root
 * @param {string} label
 * @param {Node} heading
 * @param {...Node} children
 */
export function dialog(root, label, heading, ...children) {
  const close = element("button", {
    type: "button",
    class: "tool icon-close",
    "aria-label": t("theme.close"),
  });
  const header = element("header", { role: "none" }, heading, close);
  const made = element("dialog", { class: "dialog", "aria-label": label }, header, ...children);
  close.addEventListener("click", () => made.close());
  // The dialog's children fill it, so a press on the dialog itself is on its backdrop.
  made.addEventListener("mousedown", (event) => {
    if (event.target !== made) return;
    event.preventDefault();
    made.close();
  });
  root.append(made);
  return made;
}

/** Copy all of an element's text. If the browser refuses, the text is left selected. @param {HTMLElement} source */
export function copy(source) {
  if (source instanceof HTMLTextAreaElement) source.select();
  else getSelection()?.selectAllChildren(source);
  // Unlike `navigator.clipboard`, this is allowed in other sites' frames and over plain http.
  const copied = document.execCommand("copy");
  if (copied && !(source instanceof HTMLTextAreaElement)) getSelection()?.removeAllRanges();
  return copied;
}

/** Wait until the page has loaded, and then until it has been painted. */
export async function loadedAndPainted() {
  if (document.readyState !== "complete") await new Promise((resume) => addEventListener("load", resume));
  await new Promise((resume) => requestAnimationFrame(() => setTimeout(resume)));
}

/** Let the browser paint and answer input. @returns {Promise<void>} */
export function pause() {
  return new Promise((resume) => {
    // Unlike a timer, a message is not slowed in a background tab.
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resume();
    port2.postMessage(null);
  });
}
