import type { Cause } from "../diagnosis/diagnosis.js";
import type { Warning } from "../input/diagnostics.js";
import type { Source } from "../input/source.js";
import type { FormatName } from "../problems/formats.js";
import type { ReadOptions } from "../solve/solver.js";
import { type Judgement, judge } from "../verdict/judge.js";
import { SolvedInput } from "../verdict/solved-input.js";
import type { Rules, Verdict } from "../verdict/verdict.js";
import { digestOf, noReview, type Review, reviewOf } from "./review.js";
import { tallyCauses } from "./tally.js";

export interface NamedSource {
  name: string;
  content: Source;
}

export interface MarkRow {
  file: string;
  verdict: Verdict | "unreadable";
  casesRight: number;
  cases: number;
  firstWrongCase: number | null;
  /** The ids of the causes, if the output proves them. */
  mistakes: string[];
  /** The same, proven or not. */
  causes: string[];
  certain: boolean;
  /** Why the file is unreadable, or why it cannot be told whether it is right. */
  error?: string;
}

export interface MarkSheet {
  format: FormatName;
  rows: MarkRow[];
  /** The mistakes that are certain, the commonest first. */
  summary: (Cause & { files: number })[];
  warnings: Warning[];
  warningCount: number;
}

/**
 * Marks many outputs for one input. An output whose chunks cannot be read gets a row like any other.
 * @example
 * const { rows } = mark(readFileSync("a.in"), [{ name: "ana", content: readFileSync("ana.out") }]);
 */
export function mark(input: Source, outputs: Iterable<NamedSource>, options: ReadOptions & Rules = {}): MarkSheet {
  const solved = new SolvedInput(input, options);
  const { format, cases, warnings, warningCount } = solved.summary;
  const reviews = new Map<string, Review>();

  function resultOf(output: Source): Pick<MarkRow, "verdict" | "casesRight" | "error"> & Review {
    let judgement: Judgement;
    try {
      judgement = judge(solved, { output }, options);
    } catch (cause) {
      const error = cause instanceof Error ? cause.message : String(cause);
      return { ...noReview(), verdict: "unreadable", casesRight: 0, error };
    }
    const { verdict, detail } = judgement.outcome;
    const digest = digestOf([["", judgement]]);
    const review = reviews.get(digest) ?? reviewOf([judgement]);
    reviews.set(digest, review);
    return { ...review, verdict, casesRight: judgement.casesRight, error: detail };
  }

  const results = Array.from(outputs, ({ name, content }) => ({ file: name, ...resultOf(content) }));
  const rows = results.map(({ file, verdict, casesRight, firstWrong, causes, certain, error }): MarkRow => {
    const ids = causes.map(({ id }) => id);
    const why = { firstWrongCase: firstWrong?.case ?? null, mistakes: certain ? ids : [], causes: ids, certain };
    return { file, verdict, cases, casesRight, ...why, ...(error && { error }) };
  });
  const summary = tallyCauses(results).map(({ count, ...cause }) => ({ ...cause, files: count }));
  return { format, rows, summary, warnings, warningCount };
}
