import type { Warning } from "../input/diagnostics.js";
import type { Source } from "../input/source.js";
import type { FormatName } from "../problems/formats.js";
import type { ReadOptions } from "../solve/solver.js";
import { type Advice, type CheckResult, resultOf } from "./check.js";
import { csvText } from "./csv.js";
import { Paper, type Verdict } from "./paper.js";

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
  /** The ids in `check`'s fields of these names. */
  mistakes: string[];
  causes: string[];
  /** Why the file is unreadable. */
  error?: string;
}

export interface MarkSheet {
  format: FormatName;
  rows: MarkRow[];
  /** The mistakes that were found, the commonest first. */
  summary: (Advice & { files: number })[];
  warnings: Warning[];
  warningCount: number;
}

const MAX_REMEMBERED = 64 * 2 ** 20;

/** Marks a class's outputs for one input. An output whose chunks cannot be read gets a row like any other. */
export function mark(input: Source, outputs: Iterable<NamedSource>, options: ReadOptions = {}): MarkSheet {
  const paper = new Paper(input, options);
  const { format, cases, warnings, warningCount } = paper.summary;
  const tally = new Map<string, MarkSheet["summary"][number]>();
  const idsOf = (list: Advice[]): string[] => list.map(({ id }) => id);
  // In a class, many outputs are the same.
  const results = new Map<string, CheckResult>();
  let remembered = 0;

  const rows = Array.from(outputs, ({ name: file, content }): MarkRow => {
    try {
      const attempt = paper.attempt(content);
      const result = results.get(attempt.text) ?? resultOf(attempt);
      remembered += attempt.text.length;
      if (remembered <= MAX_REMEMBERED && !attempt.endless) results.set(attempt.text, result);
      const { verdict, casesRight, firstWrong, mistakes, causes } = result;
      for (const { id, advice } of mistakes.length > 0 ? mistakes : causes)
        tally.set(id, { id, advice, files: (tally.get(id)?.files ?? 0) + 1 });
      return {
        file,
        verdict,
        casesRight,
        cases,
        firstWrongCase: firstWrong?.case ?? null,
        mistakes: idsOf(mistakes),
        causes: idsOf(causes),
      };
    } catch (cause) {
      const error = cause instanceof Error ? cause.message : String(cause);
      return {
        file,
        verdict: "unreadable",
        casesRight: 0,
        cases,
        firstWrongCase: null,
        mistakes: [],
        causes: [],
        error,
      };
    }
  });
  return { format, rows, summary: [...tally.values()].sort((a, b) => b.files - a.files), warnings, warningCount };
}

export function markSheetCsv({ rows }: MarkSheet): string {
  const lines = rows.map((row) =>
    [
      csvText(row.file),
      row.verdict,
      row.casesRight,
      row.cases,
      row.firstWrongCase ?? "",
      (row.mistakes.length > 0 ? row.mistakes : row.causes).join(" "),
    ].join(","),
  );
  return ["file,verdict,cases right,cases,first wrong case,mistakes", ...lines, ""].join("\n");
}
