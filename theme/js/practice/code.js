/** Code that the reader can edit: a listing until it is first touched, then CodeMirror. */

import { load } from "../load.js";
import { page, t } from "../page.js";
import { enable, onAction, one, say } from "./dom.js";
import { Edits } from "./edits.js";

/** @typedef {typeof import("../entries/editor.js").createEditor} CreateEditor */

/** @type {Promise<CreateEditor> | undefined} */
let library;

function loadLibrary() {
  library ??= load(page().assets.editor).catch((error) => {
    library = undefined;
    throw error;
  });
  return library;
}

/** @param {HTMLElement} root @param {string} state `static`, `running` or `done`. */
export function setState(root, state) {
  root.dataset.state = state;
  enable(one(root, "[data-action=run]"), state !== "running");
  enable(one(root, "[data-action=stop]"), state === "running");
  enable(
    one(root, "[data-action=reset]"),
    state === "done" || (state === "static" && "edited" in root.dataset),
  );
}

/**
 * Returns the function that gives the code as it stands.
 * @param {HTMLElement} root
 * @param {import("../progress/store.js").Saved} saved
 * @param {{onRun: () => void, onReset: () => void, onChange: () => void, onEdit: () => void}} handlers
 * @param {AbortSignal} signal
 */
export function mountCode(root, saved, { onRun, onReset, onChange, onEdit }, signal) {
  const box = one(root, "[data-source]");
  const { source: original = "", edition = "" } = box.dataset;
  // Code that the author hides cannot have been edited here, and what an imported file says of it must not run.
  if (box.closest("[hidden]:not([role=tabpanel])")) return () => original;
  const edits = new Edits(saved, original, edition);
  const listing = one(box, "pre");
  let code = original;
  /** @type {ReturnType<CreateEditor> | undefined} */
  let editor;

  const flag = () => {
    root.toggleAttribute("data-edited", code !== original);
    one(root, "[data-outdated]").hidden = code === original || edits.shown?.edition === edition;
    one(root, "[data-action=swap]").hidden = !edits.spare;
    setState(root, root.dataset.state ?? "");
  };

  /** @param {string} typed */
  const onType = (typed) => {
    code = typed;
    edits.type(code);
    flag();
    onChange();
  };

  const open = async () => {
    const create = await loadLibrary().catch(() =>
      say(one(root, "[data-status]"), t("code.no-editor"), "warn"),
    );
    if (!create || editor || signal.aborted) return;
    editor = create({ parent: box, code, label: t("code.label"), onChange: onType, onRun });
    listing.remove();
    signal.addEventListener("abort", editor.destroy);
  };

  /** @param {{x: number, y: number}} [point] */
  const edit = async (point) => {
    await open();
    editor?.focus(point);
    onEdit();
  };

  const restore = () => {
    const stored = edits.shown?.code ?? original;
    if (stored !== code) {
      code = stored;
      one(listing, "code").textContent = code;
      if (editor) editor.replace(code);
      else open();
      // The cells below run this code, so it must be in sight.
      for (let fold = box.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null) {
        fold.open = true;
      }
    }
    flag();
    // Not at once: the first time, the caller has yet to be given the code.
    queueMicrotask(onChange);
  };

  const clicked = (/** @type {MouseEvent} */ { clientX, clientY }) => {
    if (getSelection()?.isCollapsed) edit({ x: clientX, y: clientY });
  };
  listing.addEventListener("click", clicked, { signal });
  onAction(root, signal, {
    edit: () => edit(),
    reset() {
      onReset();
      edits.reset();
      restore();
    },
    swap() {
      edits.swap();
      restore();
    },
  });
  saved.follow(restore, signal);
  return () => code;
}
