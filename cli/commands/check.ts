import { readFileSync, statSync } from "node:fs";
import { acceptedResult, type CheckOptions, type CheckResult, resultOf } from "../../lib/judge/check.js";
import { describeCheck } from "../../lib/report/check-report.js";
import { PLAIN } from "../../lib/report/drawing.js";
import { TITLES } from "../../lib/report/verdicts.js";
import { checkAnswerFile } from "../../lib/verdict/answer-file.js";
import { judge } from "../../lib/verdict/judge.js";
import { SolvedInput } from "../../lib/verdict/solved-input.js";
import { summaryIfRight } from "../../lib/verdict/stream.js";
import { exitCodeOf, type RunCommand } from "../command.js";
import { printWarning, printWarnings } from "../diagnostics.js";
import { displayName, readFile, saveFile } from "../files.js";
import { optionsOf } from "../options.js";
import { protectRead } from "../overwriting.js";
import { paint, print, printJson } from "../terminal.js";

export const run: RunCommand = ([input, output, answer, report], flags) => {
  if (report !== undefined) protectReport(report, [input, output, answer]);
  // A setter's answer says what their judge holds a program to, in the open cases too.
  const withRulings = answer !== undefined || flags["with-rulings"];
  const options = { ...optionsOf(flags), withRulings };
  const result = checkQuickly(input, output, answer, options) ?? checkFully(input, output, answer, options);
  const name = displayName(input);
  if (report !== undefined) saveFile(report, describeCheck(result, name, { withRulings, paint: PLAIN }));
  if (flags.json) printJson(result);
  else print(describeCheck(result, name, { withRulings, paint }));
  return exitCodeOf(result.verdict);
};

const isPlainFile = (path: string): boolean =>
  path !== "-" && statSync(path, { throwIfNoEntry: false })?.isFile() === true;

/** Accepts right files of any size. A wrong one must be read again, which a pipe cannot be. */
function checkQuickly(input: string, output: string, answer = output, options: CheckOptions): CheckResult | undefined {
  if (![input, output, answer].every(isPlainFile)) return undefined;
  const summaryWith = (file: string) => summaryIfRight(readFile(input), readFile(file), options);
  const summary = summaryWith(output);
  if (!summary || (answer !== output && !summaryWith(answer))) return undefined;
  printWarnings(input, summary);
  return acceptedResult(summary);
}

function checkFully(input: string, output: string, answer: string | undefined, options: CheckOptions): CheckResult {
  const solved = new SolvedInput(readFile(input), options);
  printWarnings(input, solved.summary);
  const warning = answer && checkAnswerFile(solved, answer, readFile(answer), options);
  if (warning) printWarning(input, warning);
  return resultOf(judge(solved, { output: readFile(output) }, options));
}

const START_OF_REPORT = new RegExp(`^(${Object.values(TITLES).join("|")})(: \\d+ of \\d+ cases| for .*: )`);

/** A shell makes a fourth operand of *.out, and that is somebody's output. */
function protectReport(path: string, read: string[]): void {
  protectRead([path], read);
  const text = isPlainFile(path) && !path.startsWith("/dev/") ? readFileSync(path, "latin1") : "";
  if (text === "" || START_OF_REPORT.test(text)) return;
  throw new Error(
    `${path} is not an earlier report, so it is left as it is; check takes one output, and mark INPUT OUTPUT... takes many`,
  );
}
