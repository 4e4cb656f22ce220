/** How Tiza calls KaTeX, at build time and in the worker. */

import plain from "./macros.json" with { type: "json" };

/**
 * @typedef {Pick<typeof import("katex").default, "renderToString">} Katex
 * @typedef {Record<string, any>} Macros
 */

/** Commands that lessons expect and KaTeX lacks. */
const PREDEFINED = {
  ...plain,
  "\\require": "\\@firstoftwo{}{#1}",
  "\\usepackage": "\\require",
  "\\DeclareMathOperator": "\\@ifstar\\tiza@limits\\tiza@operator",
  "\\tiza@operator": "\\def#1{\\operatorname{#2}}",
  "\\tiza@limits": "\\def#1{\\operatorname*{#2}}",
  // As in MathJax, for which most notes are written, a definition may replace an earlier one.
  "\\newcommand": "\\tiza@define",
  "\\renewcommand": "\\tiza@define",
  "\\tiza@define": (/** @type {any} */ context) => {
    const [name] = context.consumeArg().tokens;
    const numArgs = Number(optionalArgument(context)?.[0]?.text ?? 0);
    const preset = optionalArgument(context);
    const macro = { tokens: context.consumeArg().tokens, numArgs };
    context.macros.set(name?.text, preset ? withOptionalFirst(macro, preset) : macro);
    return "";
  },
  "\\DeclarePairedDelimiter": "\\def#1{\\@ifstar{\\tiza@grown{#2}{#3}}{\\tiza@sized{#2}{#3}}}",
  "\\tiza@grown": "\\left#1 #3\\right#2",
  "\\tiza@sized": (/** @type {any} */ context) => {
    const [open, close] = context.consumeArgs(2);
    const size = optionalArgument(context) ?? [];
    return { tokens: [close, size, context.consumeArg().tokens, open, size].flat(), numArgs: 0 };
  },
  // KaTeX cannot define one. A formula that uses it is refused, and goes to MathJax.
  "\\newenvironment": (/** @type {any} */ context) => {
    context.consumeArg();
    while (optionalArgument(context));
    context.consumeArgs(2);
    return "";
  },
  "\\renewenvironment": "\\newenvironment",
};

/**
 * The tokens of `[...]`, if that comes next. As everywhere in KaTeX, they are in reverse order.
 * @param {any} context
 * @returns {any[] | undefined}
 */
function optionalArgument(context) {
  context.consumeSpaces();
  if (context.future().text !== "[") return undefined;
  context.popToken();
  return context.consumeArg(["]"]).tokens;
}

/**
 * A macro whose first argument stands in brackets, and is `preset` when left out.
 * @param {{tokens: any[], numArgs: number}} macro
 * @param {any[]} preset
 */
function withOptionalFirst(macro, preset) {
  return (/** @type {any} */ context) => {
    const first = optionalArgument(context) ?? preset;
    const Token = context.future().constructor;
    context.pushTokens([new Token("}"), ...first, new Token("{")]);
    return macro;
  };
}

/**
 * KaTeX would draw a command that it does not trust in red, and say nothing.
 * @param {{command: string, protocol?: string}} use
 */
function trust({ command, protocol = "" }) {
  if (["\\href", "\\url"].includes(command) && ["http", "https", "mailto"].includes(protocol)) return true;
  throw new Error(`${command} is not allowed here`);
}

const OPTIONS = { strict: false, maxExpand: 5000, maxSize: 100, trust };
const KEPT_FORMULAS = 400;

/**
 * `macros`, and those that `tex` defines. Throws as `typeset` does.
 * @param {Katex} katex
 * @param {string} tex
 * @param {Macros} macros
 */
export function define(katex, tex, macros) {
  const grown = { ...complete(katex, macros) };
  katex.renderToString(tex, { ...OPTIONS, displayMode: true, globalGroup: true, macros: grown });
  return grown;
}

/**
 * A book may give a macro as LaTeX's whole definition, which can say more than a body alone.
 * @param {unknown} tex
 */
export function isDefinition(tex) {
  return typeof tex === "string" && /^\\((re)?newcommand|Declare(MathOperator|PairedDelimiter))\b/.test(tex);
}

/** @type {WeakMap<Macros, Macros>} */
const completed = new WeakMap();

/**
 * `macros` as KaTeX takes them, with the predefined ones.
 * @param {Katex} katex
 * @param {Macros} macros
 */
function complete(katex, macros) {
  let all = completed.get(macros);
  if (!all) {
    all = { ...PREDEFINED, ...macros };
    for (const [name, tex] of Object.entries(macros)) {
      if (!isDefinition(tex)) continue;
      delete all[name];
      katex.renderToString(tex, { ...OPTIONS, throwOnError: false, globalGroup: true, macros: all });
    }
    completed.set(macros, all);
  }
  return all;
}

/**
 * HTML and MathML for one formula. Throws KaTeX's error on bad TeX.
 * @param {Katex} katex
 * @param {string} tex
 * @param {boolean} display
 * @param {Macros} macros
 */
export function typeset(katex, tex, display, macros) {
  // KaTeX writes `\gdef`s into the object that it is given, and one formula must not reach into the next.
  return katex.renderToString(tex, {
    ...OPTIONS,
    displayMode: display,
    macros: { ...complete(katex, macros) },
  });
}

/** @type {Record<string, string>} */
const ENTITIES = { "&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"', "&#x27;": "'", "&#39;": "'" };

/** @type {WeakMap<Macros, Map<string, string>>} */
const recent = new WeakMap();

/**
 * Typeset each `<tiza-math>` in HTML that Python wrote. Bad TeX stays as marked source.
 * @param {Katex} katex
 * @param {string} html
 * @param {Macros} macros
 * @param {(tex: string, error: unknown) => void} [onError]
 */
export function typesetPlaceholders(katex, html, macros, onError) {
  const kept = recent.get(macros) ?? new Map();
  recent.set(macros, kept);
  return html.replace(/<tiza-math( display)?>([^<]*)<\/tiza-math>/g, (whole, display, escaped) => {
    let result = kept.get(whole);
    if (result === undefined) {
      const tex = escaped.replace(/&[#\w]+;/g, (/** @type {string} */ name) => ENTITIES[name] ?? name);
      try {
        const attributes = `class="math${display ?? ""}" data-tex="${escaped.replaceAll('"', "&quot;")}"`;
        result = `<span ${attributes}>${typeset(katex, tex, Boolean(display), macros)}</span>`;
      } catch (error) {
        onError?.(tex, error);
        return `<code class="math-error">${escaped}</code>`;
      }
    }
    kept.delete(whole);
    kept.set(whole, result);
    if (kept.size > KEPT_FORMULAS) kept.delete(kept.keys().next().value);
    return result;
  });
}
