import { InputError } from "../../lib/input/diagnostics.js";
import { firstBytes } from "../../lib/input/source.js";
import { escapeControls } from "../../lib/input/text.js";
import { generate } from "../../lib/judge/generate.js";
import { type Test, testProgram } from "../../lib/judge/test-program.js";
import { formatNamed } from "../../lib/problems/formats.js";
import { solve } from "../../lib/solve/solve.js";
import { EXIT, type Run, timeLimit, wholeNumber } from "../command.js";
import { printDiagnostic } from "../diagnostics.js";
import type { Flags } from "../options.js";
import { PendingFile } from "../pending-file.js";
import { Builder, describeProgramResult } from "../programs/builder.js";
import { sourcesAt } from "../programs/operand.js";
import { withRunner } from "../programs/runner.js";
import { Progress } from "../progress.js";
import { inputsAt } from "../sets.js";
import { paint, print, printJson } from "../terminal.js";
import { exitCodeOf } from "../verdicts.js";

export const run: Run = async ([name, ...command], flags) => {
  const format = formatNamed(name).name;
  const seconds = timeLimit(flags);
  const seed = wholeNumber("seed", flags.seed, 0);
  const saved = flags.save === undefined ? undefined : new PendingFile(flags.save);
  const sources = sourcesAt(command, process.argv.includes("--"));

  if (seed !== undefined && flags.tests !== undefined)
    throw new Error("--seed is for the generated suite, so it cannot go with --tests");
  const tests = flags.tests === undefined ? generate(format, { seed }) : await testsAt(flags.tests, format, flags);

  const progress = new Progress("tests");
  const onProgress = (done: number, total: number): void => progress.show(done, total);
  const options = { tests, seed, lenient: flags.lenient, onProgress };
  const testing = sources
    ? new Builder(seconds).test(sources, format, options)
    : withRunner({ command, milliseconds: 1000 * seconds }, (runner) => testProgram(format, runner, options));
  const result = await testing.finally(() => progress.clear());

  if (saved && result.reproducer) {
    saved.write(Buffer.from(result.reproducer.input));
    await saved.commit();
  }
  if (flags.json) printJson(result);
  else print(describeProgramResult(result, seconds, paint) + (result.reproducer ? howToKeep(flags.save) : ""));
  return result.passed ? EXIT.done : exitCodeOf(result.verdict);
};

/** The right answers are worked out, not taken from the set. A bad input is left out, with its error. */
async function testsAt(path: string, format: string, flags: Flags): Promise<Test[]> {
  const tests: Test[] = [];
  for (const { name, test, content } of await inputsAt([path], flags)) {
    try {
      const input = firstBytes(content);
      tests.push({ name: test, input, output: solve(input, { format, excerpts: true }).output });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      printDiagnostic(name, "error", error);
    }
  }
  if (tests.length === 0) throw new Error(`${path} holds no usable ${format} input`);
  return tests;
}

const howToKeep = (save?: string): string =>
  save === undefined
    ? "\nAdd --save FILE to keep this input.\n"
    : `\nThis input is saved as ${escapeControls(save)}.\n`;
