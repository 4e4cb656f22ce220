/** MathJax, for the formulas that KaTeX refuses. Its argument is the folder of the `mathjax` toolset. */

import { createRequire } from "node:module";
import { join } from "node:path";
import plain from "../js/macros.json" with { type: "json" };
import { isDefinition } from "../js/typeset.js";
import { answerJobs } from "./jobs.js";

const EXTENSIONS = `action amscd bbox boldsymbol braket bussproofs enclose cancel cases centernot color
  colortbl empheq extpfeil gensymb mathtools mhchem textcomp unicode units upgreek verb`.split(/\s+/);

/** What KaTeX has and MathJax lacks, and commands that only name or load things. */
const PREDEFINED = {
  ...plain,
  ...Object.fromEntries(
    ["tg", "cotg", "arctg", "cosec", "sh", "ch"].map((name) => [`\\${name}`, `\\operatorname{${name}}`]),
  ),
  "\\Reals": "\\mathbb{R}",
  "\\bold": "\\mathbf",
  "\\llbracket": "[\\![",
  "\\rrbracket": "]\\!]",
};
const IGNORED = "\\def\\require#1{}\\let\\usepackage\\require\\def\\class#1#2{#2}\\def\\cssId#1#2{#2}";

const MathJax = createRequire(join(process.argv[2], "package.json"))("mathjax");
await MathJax.init({
  loader: {
    load: [
      "input/tex",
      "output/svg",
      "ui/safe",
      ...[...EXTENSIONS, "physics"].map((name) => `[tex]/${name}`),
    ],
    versionWarnings: false,
  },
  svg: { fontCache: "none" },
  output: { linebreaks: { inline: false } },
});
const { adaptor, handler, output } = MathJax.startup;

/** @param {Record<string, string>} macros */
function definitionsOf(macros) {
  return Object.entries(macros).map(([name, tex]) => {
    if (isDefinition(tex)) return tex;
    const count = Math.max(0, ...Array.from(tex.matchAll(/(?<!\\)#(\d)/g), ([, digit]) => Number(digit)));
    return `\\newcommand{${name}}[${count}]{${tex}}`;
  });
}

/**
 * Each formula has a TeX of its own, so that none inherits another's macros.
 * @param {string} tex
 * @param {boolean} display
 * @param {string[]} preamble
 * @param {string[]} more Packages.
 */
async function convert(tex, display, preamble, more) {
  const InputJax = new MathJax._.input.tex_ts.TeX({
    packages: ["base", "ams", "newcommand", "textmacros", ...EXTENSIONS, ...more],
    formatError(/** @type {unknown} */ _, /** @type {Error} */ error) {
      throw error;
    },
  });
  // A notebook's stored output is not the author's word, and may not bring links or styles.
  const allow = { URLs: "none", classes: "none", cssIDs: "none", styles: "safe" };
  const page = handler.create("", { InputJax, OutputJax: output, safeOptions: { allow } });
  const end = MathJax._.core.MathItem.STATE.CONVERT;
  // A faulty definition is reported with the formula that holds it.
  for (const definition of preamble) await page.convertPromise(definition, { end }).catch(() => {});
  const tree = await page.convertPromise(tex, { display, end });
  tree.walkTree((/** @type {any} */ node) => node.attributes?.unset("data-latex"));
  const drawing = await page.convertPromise(tex, { display });
  for (const group of adaptor.tags(drawing, "g")) adaptor.removeAttribute(group, "data-latex");
  return [MathJax.startup.toMML(tree), drawing];
}

/** The drawing for the eye, and MathML with the source for screen readers, as KaTeX gives them. */
async function typeset(/** @type {Parameters<typeof convert>} */ ...job) {
  const [mathml, drawing] = await convert(...job);
  const inside = mathml.slice(mathml.indexOf(">") + 1, mathml.lastIndexOf("</math>"));
  const annotation = adaptor.node("annotation", { encoding: "application/x-tex" }, [adaptor.text(job[0])]);
  const semantics = `<semantics><mrow>${inside}</mrow>${adaptor.outerHTML(annotation)}</semantics>`;
  adaptor.setAttribute(drawing, "aria-hidden", "true");
  const spoken = `<math xmlns="http://www.w3.org/1998/Math/MathML">${semantics}</math>`;
  return `<span class="visually-hidden">${spoken}</span>${adaptor.outerHTML(drawing)}`;
}

/** @param {any} error */
const isUndefined = (error) => ["UndefinedControlSequence", "UnknownEnv"].includes(error.id);

await answerJobs(async ([mode, tex, definitions], macros) => {
  const preamble = [IGNORED + definitionsOf(PREDEFINED).join(""), ...definitionsOf(macros), ...definitions];
  const display = mode === "display";
  try {
    // The physics package gives \div and others a new meaning, so only a formula that needs it gets it.
    const html = await typeset(tex, display, preamble, []).catch((error) =>
      isUndefined(error) ? typeset(tex, display, preamble, ["physics"]) : Promise.reject(error),
    );
    return [html, ""];
  } catch (error) {
    const { message } = /** @type {Error} */ (error);
    return ["", message.replace("Undefined control sequence", "$&:")];
  }
});
