// Holds the docs to the code.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { expect, test } from "vitest";
import { OPTIONS } from "../cli/options.js";
import { COMMANDS } from "../cli/usage.js";
import { inProject } from "../infra/root.js";
import { FINDING_CODES } from "../lib/diagnosis/diagnosis.js";
import { ROUTES } from "../lib/http/router.js";
import * as library from "../lib/index.js";
import { ERROR_CODES, WARNING_CODES } from "../lib/input/diagnostics.js";
import { FAULT_CODES } from "../lib/input/strict-lines.js";
import { FORMATS } from "./support/arbitraries.js";

const read = (path) => readFileSync(inProject(path), "utf8");
const PAGES = readdirSync(inProject("docs"))
  .filter((name) => name.endsWith(".md"))
  .map((name) => `docs/${name}`);
const codeWords = (text) => [...text.matchAll(/`([^`]+)`/g)].map(([, word]) => word);

/** The rows of the table under a heading, as lists of cells. */
function tableIn(page, heading) {
  const section = read(page).split(`## ${heading}\n`)[1].split("\n## ")[0];
  return section
    .match(/^\|.*/gm)
    .slice(2)
    .map((row) => row.split("|").slice(1, -1));
}
const firstColumn = (page, heading) =>
  tableIn(page, heading)
    .flatMap(([cell]) => codeWords(cell))
    .sort();

const LAYERS = tableIn("docs/architecture.md", "Layers").map(([folder]) => codeWords(folder)[0]);
const levelOf = (path) => LAYERS.findIndex((folder) => path.startsWith(folder));
const SOURCES = JSON.parse(read("tsconfig.json")).include.flatMap((folder) =>
  readdirSync(inProject(folder), { recursive: true })
    .filter((name) => name.endsWith(".ts") && !name.endsWith(".generated.ts"))
    .map((name) => `${folder}/${name.replaceAll("\\", "/")}`),
);
const importsOf = (file) => [...read(file).matchAll(/(?:from |import\()"([^"]+)"/g)].map(([, name]) => name);

const packagesOf = (files) => [...new Set(files.flatMap(importsOf).filter((name) => !name.startsWith(".")))].sort();

test("every source file is in a layer, and imports from none above it", () => {
  expect(SOURCES.filter((file) => levelOf(file) < 0)).toEqual([]);
  const upward = SOURCES.flatMap((file) =>
    importsOf(file)
      .filter((name) => /^\..*\.js$/.test(name))
      .filter((name) => levelOf(posix.join(dirname(file), name).replace(/js$/, "ts")) < levelOf(file))
      .map((name) => `${file} imports ${name}`),
  );
  expect(upward).toEqual([]);
});

test("the docs list the libraries that the source imports, and no others", () => {
  const listed = tableIn("docs/architecture.md", "Libraries").flatMap(([, cell]) => codeWords(cell));
  // aws-lambda is only types.
  const used = packagesOf(SOURCES).filter((name) => !name.startsWith("node:") && name !== "aws-lambda");
  const entryFor = (name) => listed.find((entry) => name.startsWith(entry.replace("*", ""))) ?? name;
  expect([...new Set(used.map(entryFor))].sort()).toEqual(listed.sort());
});

test("from the report down nothing knows of AWS, HTTP or files, and only lib/bucket talks to S3", () => {
  const core = SOURCES.filter((file) => levelOf(file) >= levelOf("lib/report/"));
  expect(packagesOf(core)).toEqual(["@exodus/bytes/encoding-lite.js", "node:crypto"]);
  const withSdk = SOURCES.filter(
    (file) => !file.startsWith("bench/") && importsOf(file).some((name) => name.startsWith("@aws-sdk/")),
  );
  expect(withSdk.sort()).toEqual(["lib/bucket/links.ts", "lib/bucket/s3.ts"]);
});

test("only the problems' own code, the kernel and the benchmark single a problem out", () => {
  const others = SOURCES.filter((file) => !/^(lib\/(problems|fast)|bench)\//.test(file));
  const named = new RegExp(`["|(](${FORMATS.join("|")})["|)]`);
  const codeOf = (file) => read(file).replace(/^ \* .*/gm, "");
  expect(others.filter((file) => named.test(codeOf(file)))).toEqual([]);
});

test.each([
  ["docs/reading.md", "Errors", ERROR_CODES],
  ["docs/reading.md", "Warnings", WARNING_CODES],
  ["docs/mistakes.md", "Findings", FINDING_CODES],
  ["docs/setters.md", "Faults", FAULT_CODES],
  ["docs/api.md", "Routes", Object.keys(ROUTES)],
])("%s lists all of its %s, and no others", (page, heading, names) => {
  expect(firstColumn(page, heading)).toEqual(names.toSorted());
});

test.each(FORMATS)("the docs list the known mistakes of %s", (format) => {
  const listed = [...firstColumn("docs/mistakes.md", "Every format"), ...firstColumn("docs/mistakes.md", format)];
  expect(listed.sort()).toEqual(
    library
      .knownMistakes(format)
      .map(({ id }) => id)
      .sort(),
  );
});

test("the docs name every command and option", () => {
  const page = read("docs/command.md");
  for (const name of Object.keys(COMMANDS)) expect(page).toContain(`\`${name} `);
  const manual = PAGES.map(read).join("");
  expect(Object.keys(OPTIONS).filter((flag) => !manual.includes(`--${flag}`))).toEqual([]);
});

test("the docs name every export of the library", () => {
  const page = read("docs/library.md");
  for (const name of Object.keys(library)) expect(page).toMatch(new RegExp(`\`(await )?${name}\\b`));
});

test.each(FORMATS)("the docs give the size of the suite of %s", (format) => {
  expect(read("docs/setters.md")).toMatch(new RegExp(`${library.generate(format).length} (tests )?for \`${format}\``));
});

/** The anchors that GitHub gives a page's headings. */
const anchorsIn = (page) =>
  [...read(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

test("every page is in the README, and every link leads somewhere", () => {
  for (const page of PAGES) expect(read("README.md")).toContain(`(${page})`);
  for (const page of ["README.md", "CHANGELOG.md", ...PAGES]) {
    for (const [link, path, anchor] of read(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)) {
      const target = path ? join(dirname(page), path) : page;
      expect(existsSync(inProject(target)), `${page} ${link}`).toBe(true);
      if (anchor) expect(anchorsIn(target), `${page} ${link}`).toContain(anchor);
    }
  }
});
