import { statSync, writeFileSync } from "node:fs";
import { stripVTControlCharacters } from "node:util";
import { escapeControls } from "../../lib/input/text.js";
import { acceptedResult, type CheckResult, resultOf } from "../../lib/judge/check.js";
import { summaryIfRight } from "../../lib/judge/right-output.js";
import { describeDiagnosis, describeDifference, describeWrongCase, titleOf, visible } from "../../lib/report/report.js";
import type { ReadOptions } from "../../lib/solve/solver.js";
import { firstDifference } from "../../lib/verdict/compare.js";
import { SolvedInput } from "../../lib/verdict/solved-input.js";
import { markOutput, type Submission } from "../../lib/verdict/submission.js";
import { EXIT, type Run } from "../command.js";
import { orRejection, printWarnings } from "../diagnostics.js";
import { displayName, fileFailure, isSameFile, readFile } from "../files.js";
import { paint, print, printError, printJson } from "../terminal.js";
import { exitCodeOf } from "../verdicts.js";

export const run: Run = ([input, output, answer, report], flags) =>
  orRejection(input, flags, EXIT.failed, () => {
    const options = { format: flags.format, excerpts: true };
    const result = checkQuickly(input, output, answer, options) ?? checkFully(input, output, answer, options);
    if (report !== undefined) writeReport(report, [input, output, answer], describe(result, displayName(input)));
    if (flags.json) printJson(result);
    else print(describe(result, displayName(input)));
    return exitCodeOf(result.verdict);
  });

const isPlainFile = (path: string): boolean =>
  path !== "-" && statSync(path, { throwIfNoEntry: false })?.isFile() === true;

/** Accepts right files of any size. A wrong one must be read again, which a pipe cannot be. */
function checkQuickly(input: string, output: string, answer = output, options: ReadOptions): CheckResult | undefined {
  if (![input, output, answer].every(isPlainFile)) return undefined;
  const summaryWith = (file: string) => summaryIfRight(readFile(input), readFile(file), options);
  const summary = summaryWith(output);
  if (!summary || (answer !== output && !summaryWith(answer))) return undefined;
  printWarnings(input, summary);
  return acceptedResult(summary);
}

function checkFully(input: string, output: string, answer: string | undefined, options: ReadOptions): CheckResult {
  const solved = new SolvedInput(readFile(input), options);
  printWarnings(input, solved.summary);
  if (answer !== undefined) checkAnswer(answer, markOutput(solved, readFile(answer)));
  return resultOf(markOutput(solved, readFile(output)));
}

function writeReport(path: string, read: string[], text: string): void {
  if (read.some((file) => isSameFile(file, path)))
    throw new Error(`the report would overwrite ${path}, which is being checked`);
  try {
    writeFileSync(path, stripVTControlCharacters(text));
  } catch (error) {
    throw fileFailure("write", path, error);
  }
}

function checkAnswer(file: string, { verdict, input, text }: Submission): void {
  if (verdict === "accepted") return;
  const { line, expected, found } = firstDifference(input.right, text);
  const detail = `on line ${line}, expected ${visible(expected)} and found ${visible(found)}`;
  if (verdict === "wrong-answer") throw new Error(`the answer file ${file} is itself wrong: ${detail}`);
  printError(`${escapeControls(file)}:${line}:1: warning: the answer file's white space is wrong: ${detail}\n`);
}

function describe(result: CheckResult, input: string): string {
  const { verdict, cases, casesRight, difference, firstWrong, causes, alternatives } = result;
  const score = `${casesRight} of ${cases} cases right`;
  if (!difference) return `${titleOf(verdict, paint)}: ${score}\n`;
  const ofText = casesRight === cases ? ", but the text is not" : "";
  const how = verdict === "presentation-error" ? "right but for white space" : score + ofText;
  const parts = [
    `${titleOf(verdict, paint)} for ${escapeControls(input)}: ${how}\n`,
    ...describeDiagnosis(result, (text) => paint("bold", text)),
  ];
  const isExplained =
    causes.length + alternatives.length > 0 || result.findings.some(({ code }) => code.startsWith("own-"));
  if (firstWrong && !isExplained) parts.push("No known mistake gives these answers.\n");
  if (firstWrong) parts.push(describeWrongCase(firstWrong, input));
  else if (!result.findings.some(({ code }) => code === "not-text")) parts.push(describeDifference(difference));
  return parts.join("\n");
}
