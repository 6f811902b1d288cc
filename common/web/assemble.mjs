// Puts the page, the programs and the manuals into one file: node assemble.mjs PROGRAMS PAGE
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { deflateSync } from "node:zlib";

const [programs_folder, page_path] = process.argv.slice(2);
const here = fileURLToPath(new URL(".", import.meta.url));

const manuals = {
  dice: ["reference", "rules", "recipes"],
  cards: ["reference", "steps", "showdown", "decklists", "recipes"],
};
const days = /** @type {const} */ (["dice", "cards"]);

/** @param {string[]} path */
const read = (...path) => readFileSync(resolve(here, ...path), "utf8");

/** @type {(command: string, args: string[], input?: string) => string} */
const outputOf = (command, args, input) => execFileSync(command, args, { input, encoding: "utf8" });

/** @param {string} text */
const escaped = (text) => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** @param {string} markdown */
const withoutLinks = (markdown) => markdown.replace(/\[([^\]]*)\]\([^) ]*\)/g, "$1");

/** @param {string} text */
const hashOf = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

/**
 * A recipe is a paragraph that starts with its game in bold, and the block of questions after it.
 * @param {string} day
 */
function recipesOf(day) {
  const recipes = read(`../../days/${day}/docs/recipes.md`).matchAll(/^\*\*(.+?)\.\*\* (.+?)\n\n```\w+\n(.+?)```/gms);
  const buttons = [...recipes].map(([, game, prose, block]) => {
    const questions = [...block.matchAll(/^\w+> (.*\n)/gm)].map((match) => match[1]).join("");
    const comment = withoutLinks(prose).replaceAll("`", "").replaceAll("\n", " ");
    return `<button value="${escaped(`# ${game}. ${comment}\n${questions}`)}">${escaped(game)}</button>`;
  });
  return `<div data-day="${day}">${buttons.join("")}</div>`;
}

/**
 * In --help, each part of the language has a heading at the margin, and its forms stand three spaces apart.
 * @param {string} day
 */
async function glanceOf(day) {
  let help = "";
  const open = createRequire(import.meta.url)(resolve(programs_folder, `${day}.js`));
  (await open({ print: (/** @type {string} */ line) => { help += `${line}\n`; } })).callMain(["--help"]);
  const parts = help.split("The language:\n")[1].split("\n\n")[0].split(/\n(?! )/);
  return parts.map((part) => {
    const [heading, ...forms] = part.split(/\s{2,}/).map(escaped);
    return `<dt>${heading}</dt><dd>${forms.map((form) => `<code>${form}</code>`).join("")}</dd>`;
  }).join("");
}

/** @param {"dice" | "cards"} day */
async function guideOf(day) {
  const pages = manuals[day].map((name) => {
    const [title, ...body] = withoutLinks(read(`../../days/${day}/docs/${name}.md`)).split("\n");
    const html = outputOf("cmark-gfm", ["--extension", "table"], body.join("\n"));
    return `<details><summary>${escaped(title.replace("# ", "").replaceAll("`", ""))}</summary><div>${html}</div></details>`;
  });
  const glance = `<details open><summary>The language at a glance</summary><dl>${await glanceOf(day)}</dl></details>`;
  return `<div data-day="${day}">${glance}${pages.join("")}</div>`;
}

/** The licences of the libraries ask that their notices go with them. Boost's does not, for compiled code. */
function licences() {
  const emscripten = outputOf("em-config", ["EMSCRIPTEN_ROOT"]).trim();
  const packages = ["libfmt", "librange-v3", "libcli11", "nlohmann-json3", "libutf8proc", "libmd", "libpugixml", "libgmp"];
  return [
    ...packages.map((name) => [name, `/usr/share/doc/${name}-dev/copyright`]),
    ...["LGPL-3", "GPL-3"].map((name) => [`${name}, for libgmp`, `/usr/share/common-licenses/${name}`]),
    ["Emscripten", `${emscripten}/LICENSE`],
    ["musl", `${emscripten}/system/lib/libc/musl/COPYRIGHT`],
  ].map(([name, path]) => `<details><summary>${name}</summary><pre>${escaped(read(path))}</pre></details>`).join("");
}

/** @param {string} day */
function programOf(day) {
  const wasm = deflateSync(readFileSync(resolve(programs_folder, `${day}.wasm`)), { level: 9 }).toString("base64");
  return { wasm, worker: `${read(resolve(programs_folder, `${day}.js`))}\n${read("worker.js")}` };
}

const style = read("page.css");
const script = outputOf("esbuild", [resolve(here, "page.js"), "--bundle", "--log-level=warning"]);

/** @type {Record<string, string>} */
const parts = {
  policy: `default-src 'none'; script-src ${hashOf(script)} 'wasm-unsafe-eval'; style-src ${hashOf(style)}; ` +
    "worker-src blob:; img-src data:; base-uri 'none'; form-action 'none'",
  style,
  script,
  recipes: days.map(recipesOf).join(""),
  guides: (await Promise.all(days.map(guideOf))).join(""),
  licences: licences(),
  programs: JSON.stringify(Object.fromEntries(days.map((day) => [day, programOf(day)]))).replaceAll("<", "\\u003c"),
};
writeFileSync(page_path, read("page.html").replace(/\{\{(\w+)\}\}/g, (_, name) => parts[name]));
