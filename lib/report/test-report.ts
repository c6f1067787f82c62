// The result of testing a program as plain text, for the command and for a student's feedback.

import { groupBy } from "../input/group-by.js";
import { escapeControls, listed, plural } from "../input/text.js";
import { explain, whyClaimFails } from "../judge/explain.js";
import type { Reproducer, RunOutcome, TestResult } from "../runs/test-program.js";
import { firstDifference } from "../verdict/compare.js";
import { describeRulings, drawCard, LEGEND, type Paint, PLAIN } from "./drawing.js";
import {
  describeAnswers,
  describeDepartures,
  describeDiagnosis,
  describeDifference,
  indented,
  titleOf,
} from "./report.js";

const MOST_LINES = { input: 28, stderr: 8, compiler: 40 };
const MOST_NAMES = 3;

/** The cause comes first, then an input that shows it, the tests, and last what costs nothing. */
export function describeTestResult(
  result: TestResult,
  { withRulings = false, paint = PLAIN }: { withRulings?: boolean; paint?: Paint } = {},
): string {
  const { verdict, reproducer, compilerOutput, departures } = result;
  const title = titleOf(verdict, paint);
  if (compilerOutput !== undefined) return `${title}\n${describeFault(result)}`;
  const parts = reproducer
    ? [`${title}: ${score(result)}\n`, ...describeFault(result, paint), describeTests(result) + slowest(result)]
    : [`${title}: ${noFault(result)}\n${slowest(result)}`];
  return [...parts, ...(withRulings ? [] : describeDepartures(departures))].join("\n");
}

function noFault({ verdict, tests }: TestResult): string {
  const undecided = tests.filter(({ passed }) => !passed);
  if (undecided.length > 0) {
    const names = listed(
      undecided.map(({ name }) => escapeControls(name)),
      MOST_NAMES,
    );
    return `no test fails, but ${names} ${undecided.length > 1 ? "are" : "is"} undecided. ${undecided[0].detail}`;
  }
  const excuse = verdict === "accepted" ? "" : ", as white space between the words is not minded";
  return `${tests.length === 1 ? "the one test passes" : `all ${tests.length} tests pass`}${excuse}`;
}

const inSeconds = (seconds: number): string => `${Number(seconds.toFixed(2))} s`;

/** Of the tests that ran to their end. */
function slowest({ tests }: TestResult): string {
  const timed = tests.filter(({ seconds, status }) => seconds !== undefined && status === undefined);
  if (timed.length === 0) return "";
  const [{ name, seconds = 0, limit }] = timed.sort((a, b) => (b.seconds ?? 0) - (a.seconds ?? 0));
  const which = timed.length < tests.length ? "slowest test that ends well" : "slowest test";
  return `The ${which}, ${escapeControls(name)}, takes ${inSeconds(seconds)}${limit ? ` of its ${inSeconds(limit)}` : ""}.\n`;
}

const failedOf = ({ tests }: TestResult) => tests.filter(({ passed, verdict }) => !passed && verdict !== "cannot-tell");

function score(result: TestResult): string {
  const [failed, all] = [failedOf(result).length, result.tests.length];
  const ofTests = result.notRun.length > 0 ? `the first ${all} tests` : plural(all, "test");
  return `${failed} of ${ofTests} ${failed === 1 ? "fails" : "fail"}`;
}

/** The paragraphs on why a program fails. They hold no score and no time, as they also go into feedback. */
export function describeFault(result: TestResult, paint: Paint = PLAIN): string[] {
  const { verdict, findings, reproducer, compilerOutput } = result;
  if (compilerOutput !== undefined) return [indented(compilerOutput, MOST_LINES.compiler)];
  if (!reproducer) return [];
  const otherEnding = failedOf(result).find((test) => test.status !== undefined && test.verdict !== verdict);
  const isInputNoHelp = findings.some(({ code }) => code === "ignores-input" || code === "too-slow");
  const isRepeatable = findings.every(({ code }) => code !== "not-repeatable");
  const heading = isRepeatable ? "The smallest input that it was seen to fail" : "The input on which the runs differ";
  return [
    ...describeDiagnosis(result, paint),
    ...(isInputNoHelp ? [] : [`${heading}:\n${indented(reproducer.input, MOST_LINES.input)}`]),
    describeFailure(reproducer),
    ...(isInputNoHelp ? [] : drawWrongCase(reproducer, result, paint)),
    ...(otherEnding ? [`On ${escapeControls(otherEnding.name)}:\n${describeEnding(otherEnding)}`] : []),
  ];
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

function describeFailure(reproducer: Reproducer): string {
  const { expected, found, wrongCases, status } = reproducer;
  if (status !== undefined) return describeEnding(reproducer);
  const hasAnswers = wrongCases.length > 0 || found.trim() === "";
  return hasAnswers ? describeAnswers(expected, found) : describeDifference(firstDifference(expected, found));
}

function howItEnds({ verdict, status, seconds, limit }: RunOutcome): string {
  const isIdle = seconds !== undefined && limit !== undefined && seconds < limit / 2;
  if (verdict === "time-limit" && isIdle) return "It sleeps or waits, with its CPU time unused, and is stopped.";
  if (verdict === "time-limit")
    return `It does not end within its time limit${limit ? ` of ${inSeconds(limit)}` : ""}.`;
  if (verdict === "memory-limit") return "It takes more memory than is allowed.";
  if (verdict === "output-limit") return "It keeps printing, and is stopped.";
  return typeof status === "number" ? `It exits with status ${status}.` : `It is ended by ${status}.`;
}

/** Some languages say what went wrong before the trace, and some after it, so both ends are shown. */
function describeEnding(outcome: RunOutcome): string {
  const lines = (outcome.stderr ?? "").split(/\r?\n/).filter((line) => line.trim() !== "");
  const half = MOST_LINES.stderr / 2;
  const shown = lines.length > MOST_LINES.stderr + 1 ? [...lines.slice(0, half), "…", ...lines.slice(-half)] : lines;
  const stderr =
    shown.length > 0 ? `  Its standard error:\n${indented(shown.join("\n").replaceAll("\t", "    "))}` : "";
  return `  ${howItEnds(outcome)}\n${stderr}`;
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
