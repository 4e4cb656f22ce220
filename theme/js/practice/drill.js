/** Exercises with fresh numbers. The first draw is in the page; Python makes the others. */

import { page, t } from "../page.js";
import { Saved } from "../progress/store.js";
import { shared } from "../python/client.js";
import { all } from "../reading/elements.js";
import { enable, inputs, onAction, one, say } from "./dom.js";
import { keep, submit } from "./keep.js";
import { loadMarker, reasons, showReading } from "./marking.js";

/**
 * @typedef {import("../marking/verdict.js").Verdict} Verdict
 * @typedef {{name: string, html: string, key: import("../marking/marker.js").Key}} Field
 * @typedef {{seed: number, numbers: string, statement: {html: string}, fields: Field[], solution: {html: string}}} Variant
 */

const TIME_LIMIT = 30_000;
/** A generator with few problems to give may repeat itself. */
const DRAWS = 8;

/** @param {HTMLElement} root @param {AbortSignal} signal */
export function mountDrill(root, signal) {
  const saved = new Saved(root.id);
  const status = one(root, "[data-status]");
  const statement = one(root, "[data-statement]");
  const solution = /** @type {HTMLDetailsElement} */ (one(root, "details[data-solution]"));
  const rows = () => all(root, "[data-field]");
  /** @type {Variant} */
  const first = {
    seed: 0,
    numbers: statement.dataset.numbers ?? "",
    statement: { html: statement.innerHTML },
    fields: JSON.parse(one(root, "script").textContent ?? ""),
    solution: { html: one(solution, "div").innerHTML },
  };
  let variant = first;
  const { language } = page();
  /** @type {import("../marking/marker.js").Marker | undefined} */
  let marker;

  /** @param {Variant} next */
  const install = (next) => {
    variant = next;
    statement.innerHTML = next.statement.html;
    one(solution, "div").innerHTML = next.solution.html;
    const [model] = rows();
    const made = next.fields.map((field, index) => {
      const row = /** @type {HTMLElement} */ (model.cloneNode(true));
      const note = Object.assign(one(row, "[data-note]"), { id: `${root.id}-note-${index}` });
      one(row, "[data-label]").innerHTML = field.html;
      one(row, "[data-reading]").id = `${note.id}-reading`;
      one(row, "input").dataset.marker = field.key.marker;
      Object.assign(one(row, "input"), {
        name: field.name,
        placeholder: field.key.example ?? "",
      }).setAttribute("aria-describedby", note.id);
      return row;
    });
    model.parentElement?.replaceChildren(...made);
  };

  /** @param {boolean} busy */
  const wait = (busy) => {
    root.setAttribute("aria-busy", String(busy));
    for (const button of all(root, "[data-action=check], [data-action=another]")) enable(button, !busy);
    for (const input of inputs(root)) input.readOnly = busy;
  };

  /** @param {number} seed @returns {Promise<Variant | undefined>} */
  const draw = async (seed) => {
    if (seed === 0) return first;
    wait(true);
    say(status, t("drill.drawing"));
    const request = { op: "drill", name: root.dataset.drill, seed, solution: !solution.hidden };
    const reply = await shared()
      .request(request, { timeout: TIME_LIMIT })
      .catch((error) => ({ error }));
    if (signal.aborted) return undefined;
    wait(false);
    say(status, reply.error ? t("drill.failed") : "", "warn");
    return reply.error ? undefined : reply;
  };

  /** @param {HTMLElement} row @param {Verdict} [verdict] */
  const label = (row, verdict) => {
    const result = verdict ? (verdict.result ?? "unreadable") : "";
    const said = reasons(verdict);
    row.dataset.result = result;
    one(row, "input").setAttribute("aria-invalid", String(result !== "" && result !== "right"));
    one(row, "[data-note]").replaceChildren(...(said.length > 0 || !result ? said : [t(`answer.${result}`)]));
    return result;
  };

  const mark = () =>
    rows().map((row, at) =>
      label(row, marker?.markText(variant.fields[at].key, inputs(row)[0].value, language)),
    );

  const preview = () => {
    for (const [at, row] of rows().entries()) {
      const tex = marker?.tex(variant.fields[at].key, inputs(row)[0].value, language);
      showReading(one(row, "[data-reading]"), tex ?? "");
    }
  };

  /** Whether a named mistake happens to give the right answer, so that the draw could not tell them apart. @param {Variant} drawn */
  const blurred = ({ fields }) =>
    fields.some(({ key }) =>
      key.mistakes?.some((each) => marker?.markText(key, each.key.shown ?? "", language).result === "right"),
    );

  const fill = () => {
    const { seed = 0, numbers = variant.numbers, result, ...work } = saved.get();
    // If the author has changed the generator, the same seed may now give another problem.
    const same = seed === variant.seed && numbers === variant.numbers;
    const { typed = {}, checked = false, revealed = 0 } = same ? work : {};
    for (const input of inputs(root)) input.value = Object.hasOwn(typed, input.name) ? typed[input.name] : "";
    if (checked) mark();
    else for (const row of rows()) label(row);
    preview();
    solution.open = revealed > 0;
    root.dataset.result = result ?? "";
  };

  const restore = async () => {
    const { seed = 0 } = saved.get();
    root.dataset.result = saved.get().result ?? "";
    const next = seed === variant.seed ? undefined : await draw(seed);
    if (next) install(next);
    if (!signal.aborted) fill();
  };

  /** What is on screen, to be saved. */
  const work = () => ({
    seed: variant.seed,
    numbers: variant.numbers,
    typed: Object.fromEntries(inputs(root).map((input) => [input.name, input.value])),
    revealed: Number(solution.open || (saved.get().seed === variant.seed && Boolean(saved.get().revealed))),
  });

  onAction(root, signal, {
    async check() {
      marker ??= await loadMarker();
      if (signal.aborted || root.getAttribute("aria-busy") === "true") return;
      if (!marker) return say(status, t("answer.no-marker"), "warn");
      const results = mark();
      const right = results.every((result) => result === "right");
      const tally = { right: results.filter((result) => result === "right").length, total: results.length };
      keep(saved, { ...work(), checked: true });
      const helped = Boolean(saved.get().revealed);
      if (results.includes("wrong") || (right && !helped)) {
        const said = inputs(root)
          .map((input) => `${input.name} = ${input.value}`)
          .join("; ");
        const correct = variant.fields.map(({ name, key }) => `${name} = ${key.shown}`).join("; ");
        submit(
          saved,
          { result: right ? "right" : "wrong", said },
          { type: "performance", response: said, correct },
        );
      }
      root.dataset.result = saved.get().result ?? "";
      if (right) say(status, helped ? t("drill.helped") : t("drill.right"), "good");
      else say(status, t("drill.partly", tally), "bad");
      // Its description is the hint, which a screen reader then reads.
      inputs(root)[results.findIndex((result) => result !== "right")]?.focus();
    },
    async another() {
      const before = statement.textContent;
      for (let tries = 0; tries < DRAWS && statement.textContent === before; tries++) {
        const next = await draw(1 + Math.floor(Math.random() * 0x7ffffffe));
        if (!next) return;
        if (blurred(next) && tries < DRAWS - 1) continue;
        install(next);
        keep(saved, { seed: next.seed, numbers: next.numbers, typed: {}, checked: false, revealed: 0 });
        fill();
      }
      statement.focus();
    },
  });
  const typing = (/** @type {Event} */ { target }) => {
    label(/** @type {HTMLElement} */ (/** @type {Element} */ (target).closest("[data-field]")));
    preview();
    say(status, "");
    keep(saved, { ...work(), checked: false });
  };
  root.addEventListener("input", typing, { signal });
  const opened = (/** @type {Event} */ event) => {
    // Until the saved draw is back, the page holds the first one, whose solution and fields are not the reader's.
    const restored = (saved.get().seed ?? 0) === variant.seed;
    if (!restored) event.preventDefault();
    keep(saved, { ...(restored && work()), revealed: 1 });
  };
  // Not `toggle`, which printing also causes.
  one(solution, "summary").addEventListener("click", opened, { signal });
  // What the reader typed before the script arrived is not to be wiped.
  if (!saved.get().seed && inputs(root).some((input) => input.value)) keep(saved, work());
  saved.follow(restore, signal);
  loadMarker().then((loaded) => {
    marker = loaded;
    if (!signal.aborted) fill();
  });
}
