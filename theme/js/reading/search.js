/** The search dialog. The engine (`entries/search.js`) and the book's index load when it first opens. */

import { load } from "../load.js";
import { page, t } from "../page.js";
import { all, dialog, element, onCommand, within } from "./elements.js";
import { withWords } from "./found.js";

/** @typedef {import("../search/engine.js").Engine} Engine */

const TYPING = "input:not([type=range], [type=radio], [type=checkbox]), textarea, select, [contenteditable]";

/** @type {{index: string, engine: Promise<Engine>} | null} The last edition searched. */
let loaded = null;

function engine() {
  const { search, index } = page().assets;
  if (loaded?.index !== index) {
    const engine = Promise.all([load(search), load(index)]).then(([open, pages]) => open(pages));
    engine.catch(() => {
      loaded = null;
    });
    loaded = { index, engine };
  }
  return loaded.engine;
}

/** @param {import("../search/excerpt.js").Marked} parts */
function marked(parts) {
  return parts.map((part, index) => (index % 2 ? element("mark", {}, part) : part));
}

/** @param {import("../search/engine.js").Result} result */
function item({ url, lesson, heading, excerpt }) {
  const link = element("a", { href: page().root + url });
  const words = [heading, excerpt].flatMap((parts) => parts.filter((_, index) => index % 2));
  link.addEventListener("click", () => {
    link.hash = withWords(url.split("#")[1] ?? "", words);
  });
  if (lesson) link.append(element("small", {}, lesson), " ");
  link.append(element("b", {}, ...marked(heading)), " ", element("span", {}, ...marked(excerpt)));
  return element("li", {}, link);
}

/** @param {string} query @param {number} shown @param {number} count */
function summary(query, shown, count) {
  if (!query) return t("search.hint");
  if (count < 2) return count ? t("search.one") : t("search.none", { query });
  return shown < count ? t("search.best", { shown, count }) : t("search.many", { count });
}

/** @param {HTMLElement} root */
function create(root) {
  const label = t("search.label");
  const input = element("input", { type: "search", placeholder: label, "aria-label": label });
  Object.assign(input, { autocomplete: "off", autocapitalize: "off", spellcheck: false, enterKeyHint: "go" });
  const status = element("p", { role: "status" }, t("search.loading"));
  const list = element("ol", { "aria-label": t("search.results") });
  const box = dialog(root, label, input, status, list);
  box.classList.add("search");

  let current = new AbortController();
  const answer = async () => {
    current.abort();
    current = new AbortController();
    const { signal } = current;
    const query = input.value.trim();
    try {
      const { results, count } = await (await engine()).find(query, signal);
      list.replaceChildren(...results.map(item));
      list.scrollTop = 0;
      status.textContent = summary(query, results.length, count);
    } catch {
      if (!signal.aborted) status.textContent = t("search.failed");
    }
  };
  let answered = Promise.resolve();
  const ask = () => {
    answered = answer();
  };

  input.addEventListener("input", ask);
  list.addEventListener("click", (event) => within(event, "a") && box.close());
  box.addEventListener("keydown", async (event) => {
    if (event.isComposing) return;
    const stops = [input, ...all(list, "a")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      stops.at((stops.indexOf(/** @type {HTMLElement} */ (event.target)) + step) % stops.length)?.focus();
    } else if (event.key === "Escape") {
      // A search field would take the first Escape to clear itself.
      event.preventDefault();
      box.close();
    } else if (event.key === "Enter" && event.target === input) {
      event.preventDefault();
      await answered;
      list.querySelector("a")?.click();
    }
  });
  return () => {
    box.showModal();
    input.select();
    ask();
  };
}

/** @param {HTMLElement} root @param {AbortSignal} signal */
export function mount(root, signal) {
  if (!page().assets.index || document.documentElement.dataset.embed) return;
  /** @type {(() => void) | undefined} */
  let show;
  const open = () => {
    show ??= create(root);
    show();
  };
  onCommand(root, "search", open);
  const pressed = (/** @type {KeyboardEvent} */ event) => {
    // Shift is allowed: a Spanish keyboard has the slash over the 7.
    if (event.key !== "/" || event.ctrlKey || event.metaKey || within(event, `${TYPING}, dialog[open]`))
      return;
    event.preventDefault();
    open();
  };
  addEventListener("keydown", pressed, { signal });
}
