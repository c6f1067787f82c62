import { escapeControls } from "../input/text.js";

/** A spreadsheet runs a cell that starts like a formula, and rewrites one like a number; an apostrophe stops both. */
export function csvText(name: string): string {
  const text = escapeControls(name).replace(/^(?=\s*[=+\-@＝＋－＠]|[\d\s.,:/e-]+$)/i, "'");
  return /[",;]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** Without it, Excel reads a CSV file in the system's code page. */
export const BYTE_ORDER_MARK = "\ufeff";
