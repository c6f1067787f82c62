import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { escapeControls, plural } from "../../lib/input/text.js";
import { generate, type TestFile } from "../../lib/judge/generate.js";
import { formatNamed } from "../../lib/problems/formats.js";
import { handout } from "../../lib/report/handout.js";
import { detectFormat } from "../../lib/solve/solver.js";
import { SolvedInput } from "../../lib/verdict/solved-input.js";
import { EXIT, type RunCommand } from "../command.js";
import { printWarning } from "../diagnostics.js";
import { isSet, readFile, saveFile } from "../files.js";
import { formatOf } from "../options.js";
import { protectWork } from "../overwriting.js";
import { LANGUAGES } from "../programs/languages.js";
import { DEFAULT_TIME, MEMORY_BYTES, MIB } from "../programs/limits.js";
import { HANDOUT } from "../sets.js";
import { print, printJson } from "../terminal.js";

const KATTIS_FLAGS = "validator_flags: case_sensitive space_change_sensitive";

const RUNNING = `Hand in one program. It reads standard input, writes standard output and exits with status 0. It may use only its
language's standard library, and it finds no file to read. \`ONLINE_JUDGE\` is defined.

| Language | Endings | Built and run with |
|---|---|---|
${LANGUAGES.map(({ name, endings, summary }) => `| ${name} | ${endings.join(" ")} | ${summary} |`).join("\n")}

Unless you are told otherwise, a test may take ${DEFAULT_TIME.seconds} s of CPU time, and a second more for each ${DEFAULT_TIME.bytesPerFurtherSecond / 1000} KB of its input.
The program may use ${MEMORY_BYTES / MIB} MiB of memory.`;

export const run: RunCommand = ([format], { out, seed, layout = "flat", json, force, "with-rulings": withRulings }) => {
  if (!out) throw new Error("generate needs --out DIR");
  if (layout !== "flat" && layout !== "kattis") throw new Error("--layout is flat or kattis");
  const { name, title } = formatNamed(formatOf(format));
  const suite = generate(name, { seed });
  refuseOtherSuite(out, name);

  function pathsOf(test: TestFile): { input: string; output: string } {
    const stem = join(`${out}`, layout === "flat" ? "" : `data/${test.sample ? "sample" : "secret"}`, test.name);
    return { input: `${stem}.in`, output: `${stem}.${layout === "flat" ? "out" : "ans"}` };
  }
  // Kattis compares bytes, so it cannot excuse an open case.
  const leftOut =
    layout === "kattis" ? suite.filter(({ input }) => new SolvedInput(input).excuses({ withRulings })) : [];
  const tests = suite.filter((test) => !leftOut.includes(test));
  const contents = new Map<string, string>();
  for (const test of tests) contents.set(pathsOf(test).input, test.input).set(pathsOf(test).output, test.output);
  contents.set(join(out, HANDOUT), handout(name, { withRulings, running: RUNNING }));

  for (const [path, content] of contents) protectWork(path, content, force);
  for (const [path, content] of contents) saveFile(path, content);
  if (layout === "kattis") writeProblemYaml(join(out, "problem.yaml"), title);
  for (const { input } of leftOut.map(pathsOf))
    if (existsSync(input)) printWarning(input, "it has open cases, which Kattis would count; delete it and its answer");

  const without =
    leftOut.length > 0 ? `, leaving out ${leftOut.length} with open cases (--with-rulings keeps them)` : "";
  if (json) printJson({ files: tests.map(pathsOf) });
  else print(`Wrote ${plural(tests.length, "test")} and ${HANDOUT} to ${escapeControls(out)}${without}\n`);
  return EXIT.done;
};

/** Two suites share only some of their names, so the rest of the old one would stay and fail a right program. */
function refuseOtherSuite(out: string, format: string): void {
  for (const folder of [out, join(out, "data", "sample"), join(out, "data", "secret")].filter(isSet)) {
    for (const file of readdirSync(folder).filter((name) => /^\d\d-.*\.in$/.test(name))) {
      const other = detectFormat(readFile(join(folder, file)));
      if (other && other !== format)
        throw new Error(
          `${out} already holds ${other} tests, such as ${file}; choose another folder, or empty this one`,
        );
    }
  }
}

/** Kattis's default checker minds neither letter case nor white space. A setter's own file is left as it is. */
function writeProblemYaml(path: string, title: string): void {
  if (!existsSync(path)) saveFile(path, `name: ${JSON.stringify(title)}\n${KATTIS_FLAGS}\n`);
  else if (!/case_sensitive/.test(readFileSync(path, "utf8"))) printWarning(path, `add "${KATTIS_FLAGS}"`);
}
