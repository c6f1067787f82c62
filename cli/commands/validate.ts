import { escapeControls, plural } from "../../lib/input/text.js";
import { type Validation, validate } from "../../lib/judge/validate.js";
import { formatNamed } from "../../lib/problems/formats.js";
import { EXIT, type Run } from "../command.js";
import { printDiagnostic } from "../diagnostics.js";
import { displayName, readFile } from "../files.js";
import { paint, print, printError, printJson } from "../terminal.js";

export const run: Run = (files, { format, json }) => {
  if (format !== undefined) formatNamed(format);
  const results: ({ file: string } & Validation)[] = [];
  for (const file of files) {
    try {
      const result = validate(readFile(file), { format, excerpts: true });
      results.push({ file, ...result });
      if (!json) report(file, result);
    } catch (error) {
      printError(`bingo-judge: error: ${escapeControls((error as Error).message)}\n`);
    }
  }
  if (json) printJson(results);
  if (results.length < files.length) return EXIT.failed;
  return results.every(({ valid }) => valid) ? EXIT.done : EXIT.wrong;
};

function report(file: string, { valid, format, faults, truncated }: Validation): void {
  for (const fault of faults) printDiagnostic(file, "error", fault);
  const verdict = valid
    ? `${paint("green", "valid")} ${format}`
    : `${paint("red", "invalid")}: ${truncated ? "more than " : ""}${plural(faults.length, "fault")}`;
  print(`${escapeControls(displayName(file))}: ${verdict}\n`);
}
