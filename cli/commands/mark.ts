import { existsSync } from "node:fs";
import { basename } from "node:path";
import { groupBy } from "../../lib/input/group-by.js";
import { plural } from "../../lib/input/text.js";
import { type MarkSheet, mark } from "../../lib/judge/mark.js";
import { markSheetCsv } from "../../lib/report/csv.js";
import { readName } from "../../lib/sets/names.js";
import { holdsInput } from "../../lib/sets/set.js";
import { EXIT, type Run } from "../command.js";
import { orRejection, printWarnings } from "../diagnostics.js";
import { isSet, readFile } from "../files.js";
import { counted, resultText, tell, writerFor } from "./mark-result.js";

const FORMS = "write bingo-judge mark SET CLASS, with a folder or a zip for each, as in: bingo-judge mark cases class";
const CLASS_FLAGS = "run time-limit no-sandbox only sheet column regrade feedback feedback-zip".split(" ");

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
  orRejection(input, flags, EXIT.failed, async () => {
    const writeResult = writerFor(flags.output, [input, ...outputs]);
    const files = outputs.map((name) => ({ name, content: readFile(name) }));
    const rules = { lenient: flags.lenient, withRulings: flags["with-rulings"] };
    const sheet = mark(readFile(input), files, { ...rules, format: flags.format, excerpts: true });
    printWarnings(input, sheet);
    await writeResult(resultText(sheet, markSheetCsv(sheet), flags));
    if (!flags.json) tell(summaryOf(sheet));
    return EXIT.done;
  });

function summaryOf({ rows, summary }: MarkSheet): string[] {
  const counts = [...groupBy(rows, ({ verdict }) => verdict)].sort(([a], [b]) => a.localeCompare(b));
  const unexplained = rows.filter(({ verdict, mistakes }) => verdict === "wrong-answer" && mistakes.length === 0);
  return [
    ...rows.flatMap(({ file, error }) => (error ? `bingo-judge: warning: ${file}: ${error}` : [])),
    `${plural(rows.length, "file")}: ${counts.map(([verdict, own]) => `${own.length} ${verdict}`).join(", ")}`,
    ...summary.map(({ files, id, advice }) => counted(files, `${id}: ${advice}`)),
    ...(unexplained.length > 0 ? [counted(unexplained.length, "wrong, with no certain cause")] : []),
  ];
}
