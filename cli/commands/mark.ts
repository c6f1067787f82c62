import { existsSync } from "node:fs";
import { basename } from "node:path";
import { escapeControls, plural } from "../../lib/input/text.js";
import { type MarkSheet, mark, markSheetCsv } from "../../lib/judge/mark.js";
import { BYTE_ORDER_MARK } from "../../lib/report/csv.js";
import { readName } from "../../lib/sets/names.js";
import { holdsInput } from "../../lib/sets/set.js";
import { EXIT, type Run } from "../command.js";
import { orRejection, printWarnings } from "../diagnostics.js";
import { isSet, readFile } from "../files.js";
import { print, printError, printJson } from "../terminal.js";

const FORMS = "write bingo-judge mark SET CLASS, with a folder or a zip for each, as in: bingo-judge mark cases class";
const CLASS_FLAGS = ["run", "time-limit", "no-sandbox", "lenient", "sheet", "column", "feedback", "feedback-zip"];

export const run: Run = async (operands, flags) => {
  const [input, ...outputs] = operands;
  if (outputs.length === 1 && isSet(outputs[0])) return (await import("./mark-class.js")).run(operands, flags);
  // A shell has made many operands of cases/*.in.
  if (readName(basename(outputs[0])).role === "input" && existsSync(outputs[0]) && holdsInput(readFile(outputs[0]))) {
    throw new Error(`${outputs[0]} is another input, not an output; to mark on several tests, ${FORMS}`);
  }
  if (isSet(input)) throw new Error(FORMS);
  const flag = CLASS_FLAGS.find((one) => one in flags);
  if (flag) throw new Error(`--${flag} is for a class; ${FORMS}`);
  return markFiles(operands, flags);
};

const markFiles: Run = ([input, ...outputs], flags) =>
  orRejection(input, flags, EXIT.failed, () => {
    const files = outputs.map((name) => ({ name, content: readFile(name) }));
    const sheet = mark(readFile(input), files, { format: flags.format, excerpts: true });
    printWarnings(input, sheet);
    if (flags.json) {
      printJson(sheet);
    } else {
      print((flags.bom ? BYTE_ORDER_MARK : "") + markSheetCsv(sheet));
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
    ...summary.map(
      ({ files, id, advice, certain }) => `${String(files).padStart(5)}  ${certain ? "" : "may be "}${id}: ${advice}`,
    ),
    ...(unknown > 0 ? [`${String(unknown).padStart(5)}  with no known mistake`] : []),
    "",
  ].join("\n");
}
