import { InputError } from "../../lib/input/diagnostics.js";
import { firstBytes } from "../../lib/input/source.js";
import { escapeControls, listed, plural } from "../../lib/input/text.js";
import { firstDifference } from "../../lib/judge/compare.js";
import { explain } from "../../lib/judge/explain.js";
import { describeAnswers, describeDiagnosis, describeDifference, indented } from "../../lib/judge/report.js";
import {
  type Outcome,
  type Reproducer,
  type Test,
  type TestResult,
  testProgram,
} from "../../lib/judge/test-program.js";
import { formatNamed } from "../../lib/problems/formats.js";
import { solve } from "../../lib/solve/solve.js";
import { type Run, wholeNumber } from "../command.js";
import { printDiagnostic } from "../diagnostics.js";
import { describeRulings, drawCard, LEGEND } from "../drawing.js";
import { PendingFile } from "../pending-file.js";
import { Progress } from "../progress.js";
import { withRunner } from "../runner.js";
import { inputsAt } from "../sets.js";
import { print, printJson } from "../terminal.js";
import { bold, exitCodeOf, titleOf } from "../verdicts.js";

const MOST_LINES = 150;

export const run: Run = async ([name, ...command], flags) => {
  const format = formatNamed(name).name;
  const seconds = Number(flags["time-limit"] ?? 2);
  if (!(seconds > 0 && seconds <= 3600)) throw new Error("--time-limit needs a number of seconds above 0, up to 3600");
  const seed = wholeNumber("seed", flags.seed, 0);
  const saved = flags.save === undefined ? undefined : new PendingFile(flags.save);

  if (seed !== undefined && flags.tests !== undefined)
    throw new Error("--seed is for the generated suite, so it cannot go with --tests");
  const tests = flags.tests === undefined ? undefined : await testsAt(flags.tests, format);

  const progress = new Progress("tests");
  const result = await withRunner(command, 1000 * seconds, (runner) =>
    testProgram(format, runner, { seed, tests, onProgress: (done, total) => progress.show(done, total) }),
  ).finally(() => progress.clear());

  if (saved && result.reproducer) {
    saved.write(Buffer.from(result.reproducer.input));
    await saved.commit();
  }
  if (flags.json) printJson(result);
  else print(describe(result, seconds, flags.save));
  return exitCodeOf(result.verdict);
};

/** The right answers are worked out, not taken from the set. A bad input is left out, with its error. */
async function testsAt(path: string, format: string): Promise<Test[]> {
  const tests: Test[] = [];
  for (const { name, test, content } of await inputsAt([path])) {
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

function describe(result: TestResult, seconds: number, save?: string): string {
  const { verdict, tests, notRun, reproducer, format } = result;
  if (!reproducer) return `${titleOf(verdict)}: all ${plural(tests.length, "test")} pass\n`;
  const failed = tests.filter((test) => test.verdict !== "accepted");
  const lists = [...new Set(failed.map((test) => test.verdict))].map((kind) => {
    const names = failed.filter((test) => test.verdict === kind).map(({ name }) => escapeControls(name));
    return wrapped(`${kind}: ${listed(names)}`);
  });
  const stopped =
    notRun.length > 0 ? `  ${plural(notRun.length, "test")} not run, as the program keeps hanging.\n` : "";
  const ended = failed.find((test) => test.status !== undefined && test.verdict !== verdict);
  return [
    `${titleOf(verdict)}: ${failed.length} of ${plural(tests.length, "test")} ${failed.length === 1 ? "fails" : "fail"}\n${lists.join("")}${stopped}`,
    ...(ended ? [`On ${escapeControls(ended.name)}:\n${describeEnding(ended, seconds)}`] : []),
    ...describeDiagnosis(result, bold),
    ...describeReproducer(reproducer, format, seconds),
    save === undefined ? "Add --save FILE to keep this input.\n" : `This input is saved as ${escapeControls(save)}.\n`,
  ].join("\n");
}

const wrapped = (text: string): string =>
  text.replace(/(.{1,96})(?: |$)/g, (_, line, at) => `${at === 0 ? "  " : "    "}${line}\n`);

function describeEnding({ verdict, status, stderr = "" }: Outcome, seconds: number): string {
  const crash = typeof status === "number" ? `It exits with status ${status}.` : `It is ended by ${status}.`;
  const stopped = verdict === "time-limit" ? `It is still running after ${seconds} s` : "It keeps printing";
  const how = verdict === "runtime-error" ? crash : `${stopped}, and is stopped.`;
  const last = stderr.trimEnd().split(/\r?\n/).slice(-12).join("\n");
  return `  ${how}\n${last ? `  Its standard error ends:\n${indented(last)}` : ""}`;
}

function describeReproducer(reproducer: Reproducer, format: string, seconds: number): string[] {
  const { input, expected, found, wrongCases, status } = reproducer;
  const parts = [`The smallest input that it was seen to fail:\n${indented(input, MOST_LINES)}`];
  if (status !== undefined) parts.push(describeEnding(reproducer, seconds));
  else if (wrongCases.length === 0) return [...parts, describeDifference(firstDifference(expected, found))];
  else parts.push(describeAnswers(expected, found));

  const { explanations, cases } = explain(input, { format, case: wrongCases[0], count: 1 });
  if (wrongCases.length > 0 || cases === 1)
    parts.push(drawCard(explanations[0], cases) + describeRulings(explanations[0]) + LEGEND);
  return parts;
}
