/** Embedding: the buttons that give an iframe's code, and how a page behaves inside someone else's. */

import { t } from "../page.js";
import { host } from "../progress/host.js";
import { all, element, onCommand, within } from "./elements.js";
import { documentOf } from "./navigation.js";
import { reveal } from "./place.js";
import { offerToPaste } from "./sharing.js";
import { snippet } from "./snippet.js";

const html = document.documentElement;

/** Leave only one activity showing. The rest stays in the page: a cell may need the cells before it. @param {HTMLElement} activity */
function isolate(activity) {
  reveal(activity);
  activity.classList.add("alone");
  for (let node = activity; node.parentElement && node.localName !== "main"; node = node.parentElement) {
    node.parentElement.classList.add("around");
    for (const sibling of node.parentElement.children) sibling.classList.toggle("outside", sibling !== node);
  }
  for (const unseen of all(document, ".outside[data-widget], .outside [data-widget]")) unseen.remove();
}

/** Ask the host for the page's height, as Canvas and other LTI hosts understand. @param {HTMLElement} root @param {AbortSignal} signal */
function reportHeight(root, signal) {
  const sizes = new ResizeObserver(() => {
    parent.postMessage(
      { subject: "lti.frameResize", height: Math.ceil(root.getBoundingClientRect().height) },
      "*",
    );
  });
  sizes.observe(root);
  signal.addEventListener("abort", () => sizes.disconnect());
}

/** Most sites refuse to be framed, and an embedded page has no way back from another. @param {MouseEvent} event */
function openElsewhere(event) {
  const link = within(event, "a[href]");
  if (!(link instanceof HTMLAnchorElement)) return;
  const here = documentOf(link) === documentOf(location);
  if (here && html.dataset.embed === "activity") link.href = location.pathname + link.hash;
  else if (here || (!html.dataset.embed && link.host === location.host)) return;
  link.target ||= "_blank";
}

/** @param {HTMLElement} root @param {HTMLElement | null} activity */
function offer(root, activity) {
  const canonical = document.querySelector("link[rel=canonical]")?.getAttribute("href");
  const url = new URL(canonical ?? documentOf(location));
  url.search = activity ? `embed=${encodeURIComponent(activity.id)}` : "embed";
  const title = activity ? t("embed.activity") : t("embed.lesson");
  offerToPaste(root, {
    title,
    label: t("embed.code"),
    help: t("embed.help"),
    url,
    text: snippet(url, activity),
  });
}

/** @param {HTMLElement} root @param {AbortSignal} signal */
export function mount(root, signal) {
  if (html.dataset.embed || parent !== window) root.addEventListener("click", openElsewhere);
  if (html.dataset.embed) {
    const activity = document.getElementById(new URLSearchParams(location.search).get("embed") ?? "");
    // An activity that was renamed leaves its host showing the whole lesson, not an empty frame.
    if (activity?.closest("main")) isolate(activity);
    else html.dataset.embed = "lesson";
    root.classList.add("isolated");
    return reportHeight(root, signal);
  }
  // A single file has no address to give, and a course package's is closed to outsiders.
  const [wholePage] = all(root, "[data-command=embed]");
  if (host()) wholePage?.remove();
  if (!wholePage?.isConnected) return;
  for (const activity of all(root, "[data-activity][id]")) {
    const attributes = { type: "button", class: "button quiet icon-embed", "data-command": "embed" };
    const button = element("button", { ...attributes, title: t("embed.activity") }, t("embed.label"));
    (activity.querySelector("[data-tools]") ?? activity).append(button);
  }
  onCommand(root, "embed", (button) => offer(root, button.closest("[data-activity]")));
}
