import { diagnose } from "../diagnosis/diagnose.js";
import { type Diagnosis, noDiagnosis } from "../diagnosis/diagnosis.js";
import type { Warning } from "../input/diagnostics.js";
import type { Source } from "../input/source.js";
import type { FormatName } from "../problems/formats.js";
import type { ReadOptions, Summary } from "../solve/solver.js";
import { type Difference, firstDifference } from "../verdict/compare.js";
import { departuresOf } from "../verdict/departures.js";
import { type Judgement, judge } from "../verdict/judge.js";
import { SolvedInput } from "../verdict/solved-input.js";
import { summaryIfRight } from "../verdict/stream.js";
import type { Departure, Rules, Verdict } from "../verdict/verdict.js";
import { firstWrongCase, type WrongCase } from "./wrong-case.js";

export interface CheckOptions extends ReadOptions, Pick<Rules, "withRulings"> {
  /** The value of `Date.now()` at which the search for a cause ends. The verdict does not depend on it. */
  deadline?: number;
}

export interface Advice {
  id: string;
  advice: string;
}

export interface CheckResult extends Diagnosis {
  verdict: Verdict;
  /** For cannot-tell: why. */
  detail?: string;
  format: FormatName;
  cases: number;
  /** An open case costs nothing if it has any answer. */
  casesRight: number;
  /** Null unless the output is wrong, or its white space is. */
  difference: Difference | null;
  /** Null unless some case is answered wrongly, or not at all. */
  firstWrong: WrongCase | null;
  departures: Departure[];
  /** About the input. */
  warnings: Warning[];
  warningCount: number;
}

/** An iterator can be read only once, and any other iterable may hand out the same one each time. */
const canReadTwice = (source: Source): boolean =>
  typeof source === "string" || ArrayBuffer.isView(source) || Array.isArray(source);

/**
 * The verdict on an output, and why it is wrong. Throws `InputError` for a bad input.
 * @example
 * const { verdict, causes, firstWrong } = check(readFileSync("a.in"), readFileSync("mine.out"));
 */
export function check(input: Source, output: Source, options: CheckOptions = {}): CheckResult {
  const summary = canReadTwice(input) && canReadTwice(output) ? summaryIfRight(input, output, options) : undefined;
  if (summary) return acceptedResult(summary);
  return resultOf(judge(new SolvedInput(input, options), { output }, options), options.deadline);
}

export function acceptedResult({ format, cases, warnings, warningCount }: Summary): CheckResult {
  const nothingWrong = { casesRight: cases, difference: null, firstWrong: null, departures: [] };
  return { verdict: "accepted", format, cases, ...nothingWrong, ...noDiagnosis(), warnings, warningCount };
}

export function resultOf(judgement: Judgement, deadline?: number): CheckResult {
  const { outcome, casesRight, output } = judgement;
  const { verdict, detail } = outcome;
  const marks = { ...acceptedResult(output.input.summary), verdict, casesRight, departures: departuresOf([judgement]) };
  if (verdict === "accepted") return marks;
  if (verdict === "cannot-tell") return { ...marks, detail };
  const { diagnosis, proven } = diagnose([output], { deadline });
  return {
    ...marks,
    difference: firstDifference(output.expected, output.text),
    firstWrong: firstWrongCase(output, proven),
    ...diagnosis,
  };
}
