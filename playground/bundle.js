// Writes the page, its scripts and the gallery to dist/.

import { readFileSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";

import { build } from "esbuild";

const EXAMPLES = "../examples";

/** The first comments of a file in `races/` are the verdicts that the tests expect. @param {string} file */
const text = (file) => readFileSync(join(EXAMPLES, file), "utf8").replaceAll("\r", "").replace(/^(\/\/ \w+: .* under .*\n+)+/, "");

const files = readdirSync(EXAMPLES, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".java"));
const gallery = Object.fromEntries(files.map((file) => [basename(file, ".java"), text(file)]).sort());

await build({
  entryPoints: ["index.html", "src/main.ts", "src/worker.ts"],
  entryNames: "[name]",
  loader: { ".html": "copy" },
  define: { EXAMPLES: JSON.stringify(gallery) },
  outdir: "dist",
  format: "esm",
  bundle: true,
  minify: true,
  logLevel: "warning",
});
