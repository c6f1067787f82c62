import type { Diagnostic } from "../lib/input/diagnostics.js";
import { escapeControls } from "../lib/input/text.js";
import { displayName } from "./files.js";
import { paint, printError, STDERR, tell } from "./terminal.js";

/** `FILE:LINE:COLUMN: level: message [code]`, then the line with a caret if the diagnostic has an excerpt. */
export function printDiagnostic(file: string, level: "warning" | "error", diagnostic: Diagnostic): void {
  const { line, column, message, code, excerpt } = diagnostic;
  const colour = level === "error" ? "red" : "yellow";
  const place = `${escapeControls(displayName(file))}:${line}:${column}`;
  let text = `${place}: ${paint(colour, level, STDERR)}: ${escapeControls(`${message} [${code}]`)}\n`;
  if (excerpt) {
    const [before, after] = [excerpt.before, excerpt.after].map((side) => [
      ...escapeControls(side.replaceAll("\t", " ")),
    ]);
    const left = before.length > 50 ? ["…", ...before.slice(-49)] : before;
    const right = after.length > 50 ? [...after.slice(0, 49), "…"] : after;
    text += `    ${left.join("")}${right.join("")}\n    ${" ".repeat(left.length)}${paint(colour, "^", STDERR)}\n`;
  }
  printError(text);
}

export const printWarning = (path: string, message: string): void =>
  tell([`${displayName(path)}: warning: ${message}`]);

export const printFailure = ({ message }: Error): void =>
  tell([`bingo-judge: error: ${message.replaceAll("\n", " ")}`]);

export function printWarnings(file: string, summary: { warnings: Diagnostic[]; warningCount: number }): void {
  for (const warning of summary.warnings) printDiagnostic(file, "warning", warning);
  const more = summary.warningCount - summary.warnings.length;
  if (more > 0) tell([`${displayName(file)}: ${more} more warnings are not shown`]);
}
