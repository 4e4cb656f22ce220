/** Saves a named file of the reader's work, for `tiza report`. */

import { page, t } from "../page.js";
import { say } from "../practice/dom.js";
import { dialog, element } from "../reading/elements.js";
import { download } from "./files.js";
import { POSITION } from "./position.js";
import { shelf } from "./shelf.js";

const MAX_NAME = 100;

/** Puts the button at the foot of a lesson that has anything to hand in. @param {HTMLElement} root */
export function offerHandIn(root) {
  const { page: id, lessons } = page();
  const foot = root.querySelector(".onward");
  if (!foot || Object.keys(lessons[id]?.items ?? {}).length === 0) return;
  const attributes = { type: "button", class: "button quiet icon-download", "data-command": "hand-in" };
  const button = element("button", attributes, t("handin.lesson"));
  button.onclick = () => askForName(root, [[id, root.querySelector("h1")?.textContent ?? id]]);
  if (!foot.querySelector(":scope > p")) foot.prepend(element("p"));
  foot.querySelector(":scope > p")?.prepend(button);
}

/**
 * @param {HTMLElement} root
 * @param {[string, string][]} choices The id and the title of each lesson; the id "" is the whole book.
 */
export function askForName(root, choices) {
  const name = element("input", {
    type: "text",
    name: "student",
    autocomplete: "name",
    maxlength: `${MAX_NAME}`,
  });
  const which = element(
    "select",
    {},
    ...choices.map(([value, title]) => element("option", { value }, title)),
  );
  const status = element("p", { class: "practice-status", role: "status" });
  const save = element("button", { type: "button", class: "button primary" }, t("handin.save"));
  const form = element(
    "div",
    { class: "hand-in" },
    element("label", {}, t("handin.name"), name),
    ...(choices.length > 1 ? [element("label", {}, t("handin.what"), which)] : []),
    save,
    status,
  );
  save.onclick = () => {
    const student = name.value.replace(/\s+/g, " ").trim();
    const lesson = which.value;
    const all = shelf().everything().entries;
    const entries = all.filter((entry) => entry.item !== POSITION && (!lesson || entry.page === lesson));
    if (!student) {
      name.focus();
      return say(status, t("progress.handin-name"), "warn");
    }
    if (entries.length === 0) return say(status, t("progress.handin-empty"), "warn");
    const file = `${student} ${lesson || page().book}`
      .replace(/[^\p{L}\p{M}\p{N}]+/gu, "-")
      .replace(/^-/, "");
    download(file, {
      student,
      saved: Date.now(),
      language: page().language,
      lessons: lesson ? [lesson] : undefined,
      entries,
    });
    say(status, t("progress.handin-saved", { file: `${file}.json` }), "good");
  };
  name.onkeydown = ({ key }) => key === "Enter" && save.click();
  const title = t("handin.title");
  const box = dialog(root, title, element("h2", {}, title), element("p", {}, t("handin.about")), form);
  box.addEventListener("close", () => box.remove());
  box.showModal();
  name.focus();
}
