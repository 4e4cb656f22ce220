/** Hands the reader an address or a piece of code to paste elsewhere. */

import { t } from "../page.js";
import { copy, dialog, element } from "./elements.js";

const THIS_COMPUTER = /^(localhost|.*\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/;

/**
 * Show `text`, already copied.
 * @param {HTMLElement} root
 * @param {{title: string, label: string, help?: string, url: URL, text: string}} offer `url` is where it leads.
 */
export function offerToPaste(root, { title, label, help, url, text }) {
  const field = element("textarea", {
    readonly: "",
    rows: "5",
    autofocus: "",
    "aria-label": label,
    dir: "ltr",
  });
  field.value = text;
  const local = url.protocol === "file:" || THIS_COMPUTER.test(url.hostname);
  const note = local ? t("embed.local") : help;
  const status = element("p", { role: "status" });
  const box = dialog(
    root,
    title,
    element("h2", {}, title),
    ...(note ? [element("p", {}, note)] : []),
    field,
    status,
  );
  box.addEventListener("close", () => box.remove());
  box.showModal();
  status.textContent = copy(field) ? t("copy.done") : t("copy.failed");
}
