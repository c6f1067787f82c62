import { escapeControls } from "../input/text.js";
import type { MarkSheet } from "../judge/mark.js";

/** A spreadsheet runs a cell that starts like a formula, and rewrites one like a number; an apostrophe stops both. */
export function csvText(name: string): string {
  const text = escapeControls(name).replace(/^(?=\s*[=+\-@＝＋－＠]|(?=\D*\d)[\d\s.,:/e-]+$)/i, "'");
  return /[",;]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** Without it, Excel reads a CSV file in the system's code page. */
export const BYTE_ORDER_MARK = "\ufeff";

/**
 * The rows of `mark` as CSV.
 * @example
 * writeFileSync("marks.csv", markSheetCsv(mark(input, outputs)));
 */
export function markSheetCsv({ rows }: MarkSheet): string {
  const lines = rows.map(({ file, verdict, casesRight, cases, firstWrongCase, mistakes }) =>
    [csvText(file), verdict, casesRight, cases, firstWrongCase ?? "", mistakes.join(" ")].join(","),
  );
  return ["file,verdict,cases right,cases,first wrong case,mistakes", ...lines, ""].join("\n");
}
