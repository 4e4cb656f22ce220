/** The progress page: each lesson's state, what to review, and export, import and erase. */

import { page, t } from "../page.js";
import { onAction, one } from "../practice/dom.js";
import { all } from "../reading/elements.js";
import { download, entriesOf } from "./files.js";
import { isOfThisBook, merge, withEntry } from "./gather.js";
import { askForName } from "./hand-in.js";
import { host } from "./host.js";
import { offerToResume, POSITION } from "./position.js";
import { relay } from "./relay.js";
import { otherAddresses, shelf } from "./shelf.js";
import { trouble, withStorage } from "./storage.js";
import { Saved, watch } from "./store.js";

/** @param {HTMLElement} root @param {AbortSignal} signal */
export function mountSummary(root, signal) {
  const { book } = page();
  const rows = all(root, "[data-lesson]");
  const lessons = rows.map((row) => ({ id: row.dataset.lesson ?? "", url: linkOf(row).href }));
  const picker = /** @type {HTMLInputElement} */ (one(root, "input[type=file]"));
  const dialog = /** @type {HTMLDialogElement} */ (one(root, "dialog"));
  const say = (/** @type {string} */ text) => {
    one(root, "[data-status]").textContent = text;
  };
  const show = () => signal.aborted || draw(root, rows);

  // Visits to the lessons' own storage go one at a time, and an export waits for them.
  let settled = Promise.resolve(true);
  /** @template T @param {() => T} change @param {{erase?: boolean}} [options] */
  const apply = async (change, options) => {
    const changed = settled.then(change);
    settled = changed.then(() => relay(lessons, options));
    one(root, "[data-unreached]").hidden = await settled;
    show();
    return changed;
  };

  onAction(root, signal, {
    async export() {
      await settled;
      download(`${t("progress.file")}-${book}`, { entries: shelf().everything().entries });
    },
    async "hand-in"() {
      await settled;
      /** @type {[string, string][]} */
      const titles = rows.map((row) => [row.dataset.lesson ?? "", linkOf(row).dataset.title ?? ""]);
      askForName(root, [["", t("handin.whole")], ...titles]);
    },
    adopt: () => apply(() => merge(leftElsewhere()?.entries ?? [])),
    import: () => picker.click(),
    erase: () => dialog.showModal(),
    cancel: () => dialog.close(),
    async confirm() {
      dialog.close();
      await apply(() => shelf().erase(), { erase: true });
      say(t("progress.erased"));
    },
  });
  picker.addEventListener("change", async () => {
    const [file] = picker.files ?? [];
    if (!file) return;
    const entries = await entriesOf(file);
    picker.value = "";
    if (typeof entries === "string") say(t(`progress.refused-${entries}`));
    else say(t("progress.imported", { count: await apply(() => merge(entries)), total: entries.length }));
  });
  show();
  watch(show, signal);
  apply(() => {});
}

/** Work on a copy of this book at another address, such as an earlier download, that is not here yet. */
function leftElsewhere() {
  return (host() ? [] : otherAddresses())
    .map((other) => ({ address: other.book, entries: other.everything().entries }))
    .find(
      ({ entries }) =>
        isOfThisBook(entries) && entries.some((each) => each.item !== POSITION && withEntry(each)),
    );
}

/** @param {HTMLElement} row */
function linkOf(row) {
  return /** @type {HTMLAnchorElement} */ (one(row, "a"));
}

/** @param {HTMLElement} root @param {HTMLElement[]} rows */
function draw(root, rows) {
  const states = rows.map(drawLesson);
  const right = states.reduce((sum, state) => sum + state.right, 0);
  const total = states.reduce((sum, state) => sum + state.total, 0);
  one(root, "[data-total]").textContent = total ? t("progress.count", { right, total }) : "";

  offerToResume(/** @type {HTMLAnchorElement} */ (one(root, "[data-resume]")));

  const address = leftElsewhere()?.address;
  one(root, "[data-elsewhere]").hidden = !address;
  one(root, "[data-elsewhere] span").textContent = address
    ? t("progress.elsewhere", { address: decodeURI(address) })
    : "";

  const { damaged } = shelf().everything();
  const problem = withStorage(() => true) ? trouble() : "blocked";
  const notes = [problem && t(`progress.${problem}`), damaged && t("progress.damaged", { count: damaged })];
  one(root, "[data-trouble]").textContent = notes.filter(Boolean).join(" ");
}

/** @param {HTMLElement} row */
function drawLesson(row) {
  const lesson = row.dataset.lesson;
  const results = all(row, "[data-item]").map((element) => {
    const { result, earlier } = new Saved(element.dataset.item ?? "", lesson).get();
    element.hidden = result !== "wrong" && earlier?.why !== "changed";
    return result;
  });
  const { at } = new Saved(POSITION, lesson).get();
  const total = results.length;
  const right = results.filter((result) => result === "right").length;
  const begun = at > 0 || results.some(Boolean);
  const state = !begun ? "new" : total === 0 ? "opened" : right === total ? "done" : "begun";
  row.dataset.state = state;
  one(row, "[data-lesson-state]").textContent = t(`progress.state-${state}`);
  if (total > 0) {
    one(row, "[data-count]").textContent = t("progress.count", { right, total });
    one(row, "progress").setAttribute("value", String(right));
    one(row, "[data-review]").hidden = !row.querySelector("[data-item]:not([hidden])");
  }
  return { right, total };
}
