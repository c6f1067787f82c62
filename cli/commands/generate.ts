import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { escapeControls } from "../../lib/input/text.js";
import { generate } from "../../lib/judge/generate.js";
import { formatNamed } from "../../lib/problems/formats.js";
import { detectFormat } from "../../lib/solve/solver.js";
import { EXIT, type Run, wholeNumber } from "../command.js";
import { isSet, readFile } from "../files.js";
import { print, printError, printJson } from "../terminal.js";

const KATTIS_FLAGS = "validator_flags: case_sensitive space_change_sensitive";

export const run: Run = ([format], { out, seed, layout = "flat", json }) => {
  if (!out) throw new Error("generate needs --out DIR");
  if (layout !== "flat" && layout !== "kattis") throw new Error("--layout is flat or kattis");
  const { name, title } = formatNamed(format);
  const tests = generate(name, { seed: wholeNumber("seed", seed, 0) });
  refuseOtherSuite(out, name);

  const files = tests.map(({ name, sample, input, output }) => {
    const stem = layout === "flat" ? join(out, name) : join(out, "data", sample ? "sample" : "secret", name);
    const paths = { input: `${stem}.in`, output: `${stem}.${layout === "flat" ? "out" : "ans"}` };
    mkdirSync(dirname(stem), { recursive: true });
    writeFileSync(paths.input, input);
    writeFileSync(paths.output, output);
    return paths;
  });
  if (layout === "kattis") writeProblemYaml(join(out, "problem.yaml"), title);
  if (json) printJson({ files });
  else print(`Wrote ${files.length} tests to ${escapeControls(out)}\n`);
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
  if (!existsSync(path)) writeFileSync(path, `name: ${JSON.stringify(title)}\n${KATTIS_FLAGS}\n`);
  else if (!/case_sensitive/.test(readFileSync(path, "utf8")))
    printError(`${escapeControls(path)}: warning: add "${KATTIS_FLAGS}"\n`);
}
