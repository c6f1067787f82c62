import { escapeControls, plural } from "../../lib/input/text.js";
import { type MarkSheet, mark, markSheetCsv } from "../../lib/judge/mark.js";
import { EXIT, type Run } from "../command.js";
import { orRejection, printWarnings } from "../diagnostics.js";
import { readFile } from "../files.js";
import { print, printError, printJson } from "../terminal.js";

export const run: Run = ([input, ...outputs], flags) =>
  orRejection(input, flags, EXIT.failed, () => {
    const files = outputs.map((name) => ({ name, content: readFile(name) }));
    const sheet = mark(readFile(input), files, { format: flags.format, excerpts: true });
    printWarnings(input, sheet);
    if (flags.json) {
      printJson(sheet);
    } else {
      print(markSheetCsv(sheet));
      // Standard output stays pure CSV.
      printError(summary(sheet));
    }
    return EXIT.done;
  });

function summary({ rows, summary }: MarkSheet): string {
  const verdicts = [...new Set(rows.map(({ verdict }) => verdict))].sort();
  const counts = verdicts.map((verdict) => `${rows.filter((row) => row.verdict === verdict).length} ${verdict}`);
  const unknown = rows.filter(
    (row) => row.verdict !== "accepted" && !row.error && row.mistakes.length + row.causes.length === 0,
  ).length;
  return [
    ...rows.flatMap(({ error }) => (error ? [`bingo-judge: warning: ${escapeControls(error)}`] : [])),
    `${plural(rows.length, "file")}: ${counts.join(", ")}`,
    ...summary.map(({ files, id, advice }) => `${String(files).padStart(5)}  ${id}: ${advice}`),
    ...(unknown > 0 ? [`${String(unknown).padStart(5)}  with no known mistake`] : []),
    "",
  ].join("\n");
}
