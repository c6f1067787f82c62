import { type Diagnostic, InputError } from "../lib/input/diagnostics.js";
import { escapeControls } from "../lib/input/text.js";
import { displayName } from "./files.js";
import type { Flags } from "./options.js";
import { paint, printError, printJson, STDERR } from "./terminal.js";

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

export function printWarning(path: string, message: string): void {
  printError(`${escapeControls(`${displayName(path)}: warning: ${message}`)}\n`);
}

export function printWarnings(
  file: string,
  { warnings, warningCount }: { warnings: Diagnostic[]; warningCount: number },
): void {
  for (const warning of warnings) printDiagnostic(file, "warning", warning);
  const more = warningCount - warnings.length;
  if (more > 0) printError(`${escapeControls(displayName(file))}: ${more} more warnings are not shown\n`);
}

/** Runs a job. If it rejects its input, says why and returns `exitCode`. */
export async function orRejection(
  file: string,
  flags: Flags,
  exitCode: number,
  job: () => number | Promise<number>,
): Promise<number> {
  try {
    return await job();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    printDiagnostic(error.file ?? file, "error", error);
    if (flags.json) printJson({ file: error.file ?? file, error });
    return exitCode;
  }
}
