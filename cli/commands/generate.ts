import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { escapeControls } from "../../lib/input/text.js";
import { generate } from "../../lib/judge/generate.js";
import { EXIT, type Run, wholeNumber } from "../command.js";
import { print, printJson } from "../terminal.js";

export const run: Run = ([format], { out, seed, layout = "flat", json }) => {
  if (!out) throw new Error("generate needs --out DIR");
  if (layout !== "flat" && layout !== "kattis") throw new Error("--layout is flat or kattis");

  const files = generate(format, { seed: wholeNumber("seed", seed, 0) }).map(({ name, sample, input, output }) => {
    const stem = layout === "flat" ? join(out, name) : join(out, "data", sample ? "sample" : "secret", name);
    const paths = { input: `${stem}.in`, output: `${stem}.${layout === "flat" ? "out" : "ans"}` };
    mkdirSync(dirname(stem), { recursive: true });
    writeFileSync(paths.input, input);
    writeFileSync(paths.output, output);
    return paths;
  });
  if (json) printJson({ files });
  else print(`Wrote ${files.length} tests to ${escapeControls(out)}\n`);
  return EXIT.done;
};
