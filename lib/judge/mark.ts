import type { Warning } from "../input/diagnostics.js";
import type { Source } from "../input/source.js";
import type { FormatName } from "../problems/formats.js";
import { csvText } from "../report/csv.js";
import { judge } from "../verdict/judge.js";
import { SolvedInput } from "../verdict/solved-input.js";
import type { Verdict } from "../verdict/verdict.js";
import { type Advice, type CheckOptions, resultOf } from "./check.js";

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
  /** The output proves them. */
  certain: boolean;
  /** Why the file is unreadable. */
  error?: string;
}

export interface MarkSheet {
  format: FormatName;
  rows: MarkRow[];
  /** The mistakes that were found, the commonest first. One is `certain` if each of its files proves it. */
  summary: (Advice & { files: number; certain: boolean })[];
  warnings: Warning[];
  warningCount: number;
}

/** Marks a class's outputs for one input. An output whose chunks cannot be read gets a row like any other. */
export function mark(input: Source, outputs: Iterable<NamedSource>, options: CheckOptions = {}): MarkSheet {
  const solved = new SolvedInput(input, options);
  const { format, cases, warnings, warningCount } = solved.summary;
  const tally = new Map<string, MarkSheet["summary"][number]>();
  const idsOf = (list: Advice[]): string[] => list.map(({ id }) => id);
  const marksOf = (output: Source) => {
    const { verdict, casesRight, firstWrong, causes, certain } = resultOf(judge(solved, { output }, options));
    const mistakes = certain ? causes : [];
    return { verdict, casesRight, firstWrongCase: firstWrong?.case ?? null, mistakes, causes, certain };
  };

  const rows = Array.from(outputs, ({ name: file, content }): MarkRow => {
    try {
      const marks = marksOf(content);
      for (const { id, advice } of shownOf(marks)) {
        const { files = 0, certain = true } = tally.get(id) ?? {};
        tally.set(id, { id, advice, files: files + 1, certain: certain && marks.certain });
      }
      return { file, cases, ...marks, mistakes: idsOf(marks.mistakes), causes: idsOf(marks.causes) };
    } catch (cause) {
      const error = cause instanceof Error ? cause.message : String(cause);
      const nothing = { casesRight: 0, firstWrongCase: null, mistakes: [], causes: [], certain: true };
      return { file, verdict: "unreadable", cases, ...nothing, error };
    }
  });
  return { format, rows, summary: [...tally.values()].sort((a, b) => b.files - a.files), warnings, warningCount };
}

/** The mistakes that alone give the output, or else the causes, if it proves them. */
function shownOf<Item>({ mistakes, causes, certain }: { mistakes: Item[]; causes: Item[]; certain: boolean }): Item[] {
  if (mistakes.length > 0) return mistakes;
  return certain ? causes : [];
}

export function markSheetCsv({ rows }: MarkSheet): string {
  const lines = rows.map((row) =>
    [csvText(row.file), row.verdict, row.casesRight, row.cases, row.firstWrongCase ?? "", shownOf(row).join(" ")].join(
      ",",
    ),
  );
  return ["file,verdict,cases right,cases,first wrong case,mistakes", ...lines, ""].join("\n");
}
