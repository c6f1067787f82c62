import { dirname, join } from "node:path";
import { firstBytes } from "../../lib/input/source.js";
import { escapeControls } from "../../lib/input/text.js";
import { suiteInputs } from "../../lib/judge/generate.js";
import { describeTestResult } from "../../lib/report/test-report.js";
import { type Test, testProgram } from "../../lib/runs/test-program.js";
import { ANSWER } from "../../lib/sets/set.js";
import { solveSet } from "../../lib/sets/solved-set.js";
import { EXIT, exitCodeOf, type RunCommand } from "../command.js";
import { printWarning } from "../diagnostics.js";
import { isSet } from "../files.js";
import { type Flags, formatOf, optionsOf } from "../options.js";
import { protectRead } from "../overwriting.js";
import { PendingFile } from "../pending-file.js";
import { Builder } from "../programs/builder.js";
import { sourcesAt } from "../programs/operand.js";
import { withRunner } from "../programs/runner.js";
import { Progress } from "../progress.js";
import { printSkipped, testFilesAt } from "../sets.js";
import { paint, print, printJson } from "../terminal.js";

export const run: RunCommand = async ([name, ...command], flags) => {
  const format = formatOf(name);
  const { seed, save, "time-limit": seconds, lenient, "with-rulings": withRulings } = flags;
  if (seed !== undefined && flags.tests !== undefined)
    throw new Error("--seed is for the generated suite, so it cannot go with --tests");
  const sources = sourcesAt(command, process.argv.includes("--"));
  if (save !== undefined) {
    const folder = isSet(command[0]) ? command[0] : dirname(command[0]);
    const program = sources?.files.map(({ path }) => join(folder, path)) ?? command.filter((word) => !isSet(word));
    protectRead([save], [...program, flags.tests]);
  }
  const saved = save === undefined ? undefined : new PendingFile(save);
  const tests =
    flags.tests === undefined ? suiteInputs(format, { seed }) : await testsAt(flags.tests, { ...flags, format });

  const progress = new Progress("tests");
  const onProgress = (done: number, total: number): void => progress.show(done, total);
  const options = { tests, lenient, withRulings, onProgress };
  const testing = sources
    ? new Builder(seconds).test(sources, format, options)
    : withRunner({ command, seconds }, (runner) => testProgram(format, runner, options));
  const result = await testing.finally(() => progress.clear());

  if (result.reproducer) saved?.commit(result.reproducer.input);
  if (flags.json) printJson(result);
  else print(describeTestResult(result, { withRulings, paint }) + (result.reproducer ? howToKeep(save) : ""));
  return result.passed ? EXIT.done : exitCodeOf(result.verdict);
};

async function testsAt(path: string, flags: Flags): Promise<Test[]> {
  const options = optionsOf(flags);
  const { tests, warnings, skipped, rejected } = solveSet(await testFilesAt(path, options), options);
  printSkipped(path, [...skipped.filter(({ reason }) => reason !== ANSWER), ...rejected]);
  for (const warning of warnings) printWarning(path, warning);
  return tests.map((test) => ({ ...test, input: firstBytes(test.input) }));
}

const howToKeep = (save?: string): string =>
  save === undefined
    ? "\nAdd --save FILE to keep this input.\n"
    : `\nThis input is saved as ${escapeControls(save)}.\n`;
