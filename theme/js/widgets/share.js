/** A widget's state in the page's address: `lesson.html?ANCHOR=STATE#ANCHOR`. Only Python reads or writes STATE. */

import { t } from "../page.js";
import { host } from "../progress/host.js";
import { all } from "../reading/elements.js";
import { offerToPaste } from "../reading/sharing.js";

/** @param {HTMLElement} figure */
export function linkedState(figure) {
  return new URLSearchParams(location.search).get(figure.id);
}

/** @param {import("./widget.js").Widget} widget @param {HTMLElement} root */
export function offerLink(widget, root) {
  const [button] = all(widget.figure, "[data-share]");
  // A course package's addresses are closed to outsiders.
  if (host()) return button?.remove();
  button?.addEventListener("click", async () => {
    if (widget.busy || !widget.live) await widget.refresh();
    if (!widget.live || !widget.link) return;
    const url = new URL(location.href);
    url.search = new URLSearchParams({ [widget.figure.id]: widget.link }).toString();
    url.hash = widget.figure.id;

    const title = t("widget.share-title");
    offerToPaste(root, { title, label: title, url, text: url.href });
  });
}
