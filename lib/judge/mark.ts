import type { FormatName } from "../formats/list.js";
import type { ReadOptions } from "../formats/solver.js";
import type { Warning } from "../input/problems.js";
import type { Source } from "../input/source.js";
import { escapeControls } from "../input/text.js";
import { type Advice, Checker, type Verdict } from "./check.js";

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
  /** Ids of known mistakes. */
  mistakes: string[];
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

/** Marks a class's outputs for one input. An output whose chunks cannot be read gets a row like any other. */
export function mark(input: Source, outputs: Iterable<NamedSource>, options: ReadOptions = {}): MarkSheet {
  const checker = new Checker(input, options);
  const { format, cases, warnings, warningCount } = checker.summary;
  const tally = new Map<string, MarkSheet["summary"][number]>();

  const rows = Array.from(outputs, ({ name: file, content }): MarkRow => {
    try {
      const { verdict, casesRight, firstWrong, mistakes } = checker.check(content);
      for (const mistake of mistakes)
        tally.set(mistake.id, { ...mistake, files: (tally.get(mistake.id)?.files ?? 0) + 1 });
      const ids = mistakes.map(({ id }) => id);
      return { file, verdict, casesRight, cases, firstWrongCase: firstWrong?.case ?? null, mistakes: ids };
    } catch (cause) {
      const error = cause instanceof Error ? cause.message : String(cause);
      return { file, verdict: "unreadable", casesRight: 0, cases, firstWrongCase: null, mistakes: [], error };
    }
  });
  return { format, rows, summary: [...tally.values()].sort((a, b) => b.files - a.files), warnings, warningCount };
}

export function markSheetCsv({ rows }: MarkSheet): string {
  const lines = rows.map((row) =>
    [csvText(row.file), row.verdict, row.casesRight, row.cases, row.firstWrongCase ?? "", row.mistakes.join(" ")].join(
      ",",
    ),
  );
  return ["file,verdict,cases right,cases,first wrong case,mistakes", ...lines, ""].join("\n");
}

/** A spreadsheet runs a cell that starts like a formula, and rewrites one like a number; an apostrophe stops both. */
function csvText(name: string): string {
  const text = escapeControls(name).replace(/^(?=\s*[=+\-@＝＋－＠]|[\d\s.,:/e-]+$)/i, "'");
  return /[",;]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
