/** Bundles the theme into the folder given as argument, and describes the result in its `bundle.json`. */

import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "esbuild";

const [outdir] = process.argv.slice(2);
const theme = join(import.meta.dirname, "..");

/** @type {import("esbuild").Plugin} Every browser that runs the book reads WOFF2, so older formats stay out. */
const woff2Only = {
  name: "woff2-only",
  setup(bundler) {
    bundler.onLoad({ filter: /node_modules.*\.css$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace(/,\s*url\([^)]+\.(woff|ttf)\) format\([^)]+\)/g, ""),
      loader: "css",
    }));
  },
};

/** @type {import("esbuild").Plugin} A file whose address ends in `?inline` goes inside the stylesheet. */
const inlined = {
  name: "inlined",
  setup(bundler) {
    bundler.onLoad({ filter: /\.woff2$/ }, ({ path, suffix }) =>
      suffix === "?inline" ? { contents: readFileSync(path), loader: "dataurl" } : undefined,
    );
  },
};

/** @type {import("esbuild").Plugin} The style sheets that extensions bring go just before the book's own. */
const addedStyles = {
  name: "added-styles",
  setup(bundler) {
    const folder = join(theme, "css/added");
    const sheets = existsSync(folder) ? readdirSync(folder).filter((file) => file.endsWith(".css")) : [];
    const imports = sheets.map((file) => `@import ${JSON.stringify(`./added/${file}`)};`).join("");
    bundler.onLoad({ filter: /css[\\/]book\.css$/ }, ({ path }) => ({
      contents: imports + readFileSync(path, "utf8"),
      loader: "css",
    }));
  },
};

/**
 * @param {Record<string, string>} entryPoints
 * @param {"file" | "dataurl"} media
 */
function bundle(entryPoints, media) {
  const suffixes = [".woff2", ".woff", ".ttf", ".otf", ".png", ".jpg", ".jpeg", ".webp", ".svg"];
  return build({
    absWorkingDir: theme,
    entryPoints,
    outdir,
    bundle: true,
    minify: true,
    metafile: true,
    format: "iife",
    target: ["chrome111", "firefox115", "safari16.4"],
    legalComments: "none",
    logLevel: "silent",
    loader: Object.fromEntries(suffixes.map((suffix) => [suffix, media])),
    plugins: [addedStyles, woff2Only, inlined],
  });
}

const scripts = readdirSync(join(theme, "js/entries")).map((file) => [
  basename(file, ".js"),
  `js/entries/${file}`,
]);
try {
  const results = await Promise.all([
    bundle({ ...Object.fromEntries(scripts), style: "css/main.css" }, "file"),
    bundle({ "style-inline": "css/main.css" }, "dataurl"),
  ]);
  const inputs = results.flatMap((result) => Object.keys(result.metafile.inputs));
  const packages = inputs.flatMap((path) => path.match(/.*node_modules\/((?:@[^/]+\/)?[^/]+)/)?.[1] ?? []);
  writeFileSync(join(outdir, "bundle.json"), JSON.stringify({ packages: [...new Set(packages)].sort() }));
} catch (error) {
  const [first] = /** @type {import("esbuild").BuildFailure} */ (error).errors ?? [];
  console.log(JSON.stringify({ text: first?.text ?? String(error), ...first?.location }));
  process.exitCode = 1;
}
