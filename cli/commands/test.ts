import { dirname, join } from "node:path";
import { firstBytes } from "../../lib/input/source.js";
import { escapeControls } from "../../lib/input/text.js";
import { generate } from "../../lib/judge/generate.js";
import { formatNamed } from "../../lib/problems/formats.js";
import { describeTestResult } from "../../lib/report/test-report.js";
import { type Test, testProgram } from "../../lib/runs/test-program.js";
import { ANSWER } from "../../lib/sets/set.js";
import { solveSet } from "../../lib/sets/solved-set.js";
import { EXIT, exitCodeOf, type Run, timeLimit, wholeNumber } from "../command.js";
import { orRejection, printWarning } from "../diagnostics.js";
import { isSet } from "../files.js";
import type { Flags } from "../options.js";
import { protectRead } from "../overwriting.js";
import { PendingFile } from "../pending-file.js";
import { Builder } from "../programs/builder.js";
import { sourcesAt } from "../programs/operand.js";
import { withRunner } from "../programs/runner.js";
import { Progress } from "../progress.js";
import { printSkipped, testFilesAt } from "../sets.js";
import { paint, print, printJson } from "../terminal.js";

export const run: Run = ([name, ...command], flags) =>
  orRejection(flags.tests ?? name, flags, EXIT.failed, async () => {
    const format = formatNamed(name).name;
    const seconds = timeLimit(flags);
    const seed = wholeNumber("seed", flags.seed, 0);
    if (seed !== undefined && flags.tests !== undefined)
      throw new Error("--seed is for the generated suite, so it cannot go with --tests");
    const sources = sourcesAt(command, process.argv.includes("--"));
    if (flags.save !== undefined) {
      const folder = isSet(command[0]) ? command[0] : dirname(command[0]);
      const program = sources?.files.map(({ path }) => join(folder, path)) ?? command.filter((word) => !isSet(word));
      protectRead(flags.save, [...program, flags.tests]);
    }
    const saved = flags.save === undefined ? undefined : new PendingFile(flags.save);
    const tests = flags.tests === undefined ? generate(format, { seed }) : await testsAt(flags.tests, format, flags);

    const progress = new Progress("tests");
    const onProgress = (done: number, total: number): void => progress.show(done, total);
    const withRulings = flags["with-rulings"];
    const options = { tests, lenient: flags.lenient, withRulings, onProgress };
    const testing = sources
      ? new Builder(seconds).test(sources, format, options)
      : withRunner({ command, seconds }, (runner) => testProgram(format, runner, options));
    const result = await testing.finally(() => progress.clear());

    if (saved && result.reproducer) {
      saved.write(Buffer.from(result.reproducer.input));
      await saved.commit();
    }
    if (flags.json) printJson(result);
    else print(describeTestResult(result, { withRulings, paint }) + (result.reproducer ? howToKeep(flags.save) : ""));
    return result.passed ? EXIT.done : exitCodeOf(result.verdict);
  });

async function testsAt(path: string, format: string, flags: Flags): Promise<Test[]> {
  const options = { format, excerpts: true, withRulings: flags["with-rulings"] };
  const { tests, warnings, skipped, rejected } = solveSet(await testFilesAt(path, flags["zip-encoding"]), options);
  printSkipped(path, [...skipped.filter(({ reason }) => reason !== ANSWER), ...rejected]);
  for (const warning of warnings) printWarning(path, warning);
  return tests.map((test) => ({ ...test, input: firstBytes(test.input) }));
}

const howToKeep = (save?: string): string =>
  save === undefined
    ? "\nAdd --save FILE to keep this input.\n"
    : `\nThis input is saved as ${escapeControls(save)}.\n`;
