import { existsSync } from "node:fs";
import { basename } from "node:path";
import { groupBy } from "../../lib/input/group-by.js";
import { plural } from "../../lib/input/text.js";
import { type MarkSheet, mark } from "../../lib/judge/mark.js";
import { markSheetCsv } from "../../lib/report/csv.js";
import { readName } from "../../lib/sets/names.js";
import { holdsInput } from "../../lib/sets/set.js";
import { EXIT, type RunCommand } from "../command.js";
import { printWarnings } from "../diagnostics.js";
import { isSet, readFile } from "../files.js";
import { causeLines, resultText } from "../mark-result.js";
import { CLASS_FLAGS, optionsOf } from "../options.js";
import { protectRead } from "../overwriting.js";
import { PendingFile } from "../pending-file.js";
import { tell } from "../terminal.js";

const FORMS = "write bingo-judge mark SET CLASS, with a folder or a zip for each, as in: bingo-judge mark cases class";

export const run: RunCommand = async (operands, flags) => {
  const [input, ...outputs] = operands;
  if (outputs.length === 1 && isSet(outputs[0])) return (await import("./mark-class.js")).run(operands, flags);
  // A shell has made many operands of cases/*.in.
  if (readName(basename(outputs[0])).role === "input" && existsSync(outputs[0]) && holdsInput(readFile(outputs[0]))) {
    throw new Error(`${outputs[0]} is another input, not an output; to mark on several tests, ${FORMS}`);
  }
  if (isSet(input)) throw new Error(FORMS);
  const flag = CLASS_FLAGS.find((one) => one in flags);
  if (flag) throw new Error(`--${flag} is for a class; ${FORMS}`);

  protectRead([flags.output], operands);
  const result = new PendingFile(flags.output);
  const files = outputs.map((name) => ({ name, content: readFile(name) }));
  const sheet = mark(readFile(input), files, optionsOf(flags));
  printWarnings(input, sheet);
  result.commit(resultText(sheet, markSheetCsv(sheet), flags));
  if (!flags.json) tell(summaryOf(sheet));
  return EXIT.done;
};

function summaryOf({ rows, summary }: MarkSheet): string[] {
  const counts = [...groupBy(rows, ({ verdict }) => verdict)].sort(([a], [b]) => a.localeCompare(b));
  const unexplained = rows.filter(({ verdict, mistakes }) => verdict === "wrong-answer" && mistakes.length === 0);
  return [
    ...rows.flatMap(({ file, error }) => (error ? `bingo-judge: warning: ${file}: ${error}` : [])),
    `${plural(rows.length, "file")}: ${counts.map(([verdict, own]) => `${own.length} ${verdict}`).join(", ")}`,
    ...causeLines(
      summary.map((cause) => [cause.files, cause]),
      unexplained.length,
    ),
  ];
}
