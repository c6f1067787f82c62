// The result of testing a program as plain text, for the command and for a student's feedback.

import { groupBy } from "../input/group-by.js";
import { escapeControls, listed, plural } from "../input/text.js";
import { explain, whyClaimFails } from "../judge/explain.js";
import type { Outcome, Reproducer, TestResult } from "../judge/test-program.js";
import { firstDifference } from "../verdict/compare.js";
import { describeRulings, drawCard, LEGEND, type Paint, PLAIN } from "./drawing.js";
import { describeAnswers, describeDiagnosis, describeDifference, indented, titleOf } from "./report.js";

const MOST_LINES = { input: 28, stderr: 8 };
const MOST_NAMES = 3;

/** The cause comes first, then an input that shows it, and last the tests. `seconds` was the time limit. */
export function describeTestResult(
  result: TestResult,
  { seconds, paint = PLAIN }: { seconds: number; paint?: Paint },
): string {
  const { verdict, tests, reproducer, findings } = result;
  const title = titleOf(verdict, paint);
  if (!reproducer) {
    const excuse = verdict === "accepted" ? "" : ", as white space between the words is not minded";
    return `${title}: ${tests.length === 1 ? "the one test passes" : `all ${tests.length} tests pass`}${excuse}\n`;
  }
  const failed = tests.filter(({ passed }) => !passed);
  const otherEnding = failed.find((test) => test.status !== undefined && test.verdict !== verdict);
  const ignoresInput = findings.some(({ code }) => code === "ignores-input");
  const isRepeatable = findings.every(({ code }) => code !== "not-repeatable");
  const heading = isRepeatable ? "The smallest input that it was seen to fail" : "The input on which the runs differ";
  const ofTests = result.notRun.length > 0 ? `the first ${tests.length} tests` : plural(tests.length, "test");
  return [
    `${title}: ${failed.length} of ${ofTests} ${failed.length === 1 ? "fails" : "fail"}\n`,
    ...describeDiagnosis(result, (text) => paint("bold", text)),
    ...(ignoresInput ? [] : [`${heading}:\n${indented(reproducer.input, MOST_LINES.input)}`]),
    describeFailure(reproducer, seconds),
    ...(ignoresInput ? [] : drawWrongCase(reproducer, result, paint)),
    ...(otherEnding ? [`On ${escapeControls(otherEnding.name)}:\n${describeEnding(otherEnding, seconds)}`] : []),
    describeTests(result),
  ].join("\n");
}

function describeTests({ tests, notRun }: TestResult): string {
  const failed = tests.filter(({ passed }) => !passed);
  const lists = [...groupBy(failed, ({ verdict }) => verdict)].map(([verdict, own]) => {
    const names = own.map(({ name }) => escapeControls(name));
    return `${verdict}: ${listed(names, MOST_NAMES)}\n`;
  });
  const stopped = notRun.length > 0 ? `${plural(notRun.length, "test")} not run, as the program keeps hanging.\n` : "";
  return lists.join("") + stopped;
}

function describeFailure(reproducer: Reproducer, seconds: number): string {
  const { expected, found, wrongCases, status } = reproducer;
  if (status !== undefined) return describeEnding(reproducer, seconds);
  const hasAnswers = wrongCases.length > 0 || found.trim() === "";
  return hasAnswers ? describeAnswers(expected, found) : describeDifference(firstDifference(expected, found));
}

function howItEnds({ verdict, status }: Outcome, seconds: number): string {
  if (verdict === "time-limit") return `It is still running after ${seconds} s, and is stopped.`;
  if (verdict === "output-limit") return "It keeps printing, and is stopped.";
  return typeof status === "number" ? `It exits with status ${status}.` : `It is ended by ${status}.`;
}

/** Some languages say what went wrong before the trace, and some after it, so both ends are shown. */
function describeEnding(outcome: Outcome, seconds: number): string {
  const lines = (outcome.stderr ?? "").split(/\r?\n/).filter((line) => line.trim() !== "");
  const half = MOST_LINES.stderr / 2;
  const shown = lines.length > MOST_LINES.stderr + 1 ? [...lines.slice(0, half), "…", ...lines.slice(-half)] : lines;
  const stderr =
    shown.length > 0 ? `  Its standard error:\n${indented(shown.join("\n").replaceAll("\t", "    "))}` : "";
  return `  ${howItEnds(outcome, seconds)}\n${stderr}`;
}

/** The card of the first wrong case, or of the only one, and the moment at which the program claims its win. */
function drawWrongCase(
  { input, wrongCases, claimed, found, status }: Reproducer,
  { format, findings }: TestResult,
  paint: Paint,
): string[] {
  const { explanations, cases } = explain(input, { format, case: wrongCases[0], count: 1 });
  const hasNoAnswer = status !== undefined || found.trim() === "";
  const hasSpareAnswer = findings.some(({ code }) => code === "too-long");
  const isOnlyCaseAtFault = cases === 1 && (hasNoAnswer || hasSpareAnswer);
  if (wrongCases.length === 0 && !isOnlyCaseAtFault) return [];
  const [explanation] = explanations;
  const claim = whyClaimFails(explanation, claimed);
  return [drawCard(explanation, cases, paint) + (claim && `${claim}\n`) + describeRulings(explanation) + LEGEND];
}
