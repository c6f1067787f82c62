import type { InputError } from "../../lib/input/diagnostics.js";
import { escapeControls, plural } from "../../lib/input/text.js";
import { type Audit, type AuditRow, audit } from "../../lib/judge/audit.js";
import { indented } from "../../lib/report/report.js";
import { EXIT, type RunCommand } from "../command.js";
import { printDiagnostic, printWarnings } from "../diagnostics.js";
import { optionsOf } from "../options.js";
import { inputsAt } from "../sets.js";
import { paint, print, printJson } from "../terminal.js";

export const run: RunCommand = async (files, flags) => {
  const options = optionsOf(flags);
  const inputs = await inputsAt(files, options);
  let rejected = 0;
  const onRejected = (error: InputError): boolean => {
    // In a set, one bad input does not stop the rest.
    if (files.includes(`${error.file}`) || ++rejected === inputs.length) return false;
    printDiagnostic(`${error.file}`, "error", error);
    return true;
  };
  const result = audit(inputs, { ...options, onRejected });
  for (const file of result.files) printWarnings(file.name, file);
  if (flags.json) printJson(result);
  else print(describe(result));
  return result.missed + rejected > 0 ? EXIT.wrong : EXIT.done;
};

function describe({ format, files, mistakes, againstRulings, missed }: Audit): string {
  const width = Math.max(...[...mistakes, ...againstRulings].map(({ id }) => id.length));
  const table = (rows: AuditRow[], ifMissed: string): string =>
    rows
      .map(({ id, caughtBy: [first, ...others] }) => {
        const by = `caught by ${escapeControls(first ?? "")}${others.length > 0 ? ` and ${others.length} more` : ""}`;
        return `${id.padEnd(width)}  ${first === undefined ? ifMissed : by}\n`;
      })
      .join("");
  const apart = `Against our rulings only, so not counted without --with-rulings:\n${table(againstRulings, "not caught")}`;
  const examples = mistakes.flatMap(({ id, advice, example }) =>
    example ? `${paint("bold", id)}: ${advice}\n  This input catches it:\n${indented(example.input)}` : [],
  );
  const total = `${mistakes.length - missed} of ${mistakes.length} known ${format} mistakes are caught by ${plural(files.length, "file")}.\n`;
  return [
    table(mistakes, paint("red", "MISSED")),
    ...(againstRulings.length > 0 ? [apart] : []),
    ...examples,
    total,
  ].join("\n");
}
