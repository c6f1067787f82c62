import { mkdirSync, writeFileSync } from "node:fs";
import { basename, join, relative, sep } from "node:path";
import { feedbackFiles, feedbackFor } from "../../lib/classes/feedback.js";
import { textFileNames } from "../../lib/classes/file-names.js";
import type { Gradebook } from "../../lib/classes/gradebook.js";
import { CLASS_ENTRIES } from "../../lib/classes/limits.js";
import { markClass } from "../../lib/classes/outputs.js";
import { fillSheet, readSheet, type Sheet } from "../../lib/classes/sheet.js";
import { gradebookCsv } from "../../lib/classes/summary.js";
import { firstBytes } from "../../lib/input/source.js";
import { escapeControls } from "../../lib/input/text.js";
import { BYTE_ORDER_MARK } from "../../lib/report/csv.js";
import { readName } from "../../lib/sets/names.js";
import type { Entry } from "../../lib/sets/set.js";
import { zipOf } from "../../lib/sets/zip-writer.js";
import { classSummary, feedbackSummary, sheetSummary } from "../class-summary.js";
import { EXIT, type Run, timeLimit } from "../command.js";
import { orRejection } from "../diagnostics.js";
import { fileFailure, isSameFile, isSet, readFile } from "../files.js";
import type { Flags } from "../options.js";
import { PendingFile } from "../pending-file.js";
import { markPrograms } from "../programs/class.js";
import { Sandbox } from "../programs/sandbox.js";
import { entriesAt, nameDecoder, printSkipped } from "../sets.js";
import { isTerminal, print, printError, printJson, STDOUT, writerTo } from "../terminal.js";

export const run: Run = ([set, group], flags) =>
  orRejection(set, flags, EXIT.failed, async () => {
    // The flags and their files are checked first, as running a class takes minutes.
    checkFlags(flags);
    const sheet = flags.sheet === undefined ? undefined : readSheet(firstBytes(readFile(flags.sheet)), flags.column);
    const feedbackZip = pendingZip(flags["feedback-zip"], [set, group]);

    const book = await gradebookFor(set, group, flags);
    printSkipped(set, book.skipped);
    if (book.students.length === 0) throw new Error(`no student's work was found in ${group}`);
    // Standard output stays pure CSV or JSON.
    tell(classSummary(book, flags.run === true));

    if (flags.feedback !== undefined) writeFeedback(book, flags.feedback);
    if (feedbackZip) await writeFeedbackZip(book, feedbackZip);
    if (sheet) printSheet(sheet, book);
    else if (flags.json) printJson(book);
    else print((flags.bom ? BYTE_ORDER_MARK : "") + gradebookCsv(book));
    return EXIT.done;
  });

const tell = (lines: string[]): void => printError(lines.map((line) => `${escapeControls(line)}\n`).join(""));

function checkFlags(flags: Flags): void {
  const needs = { "time-limit": "run", "no-sandbox": "run", column: "sheet" } as const;
  for (const [flag, other] of Object.entries(needs))
    if (flag in flags && !(other in flags)) throw new Error(`--${flag} needs --${other}`);
  for (const flag of ["json", "bom"])
    if (flag in flags && "sheet" in flags)
      throw new Error(`--sheet keeps the sheet's own form, so it cannot go with --${flag}`);
}

function pendingZip(path: string | undefined, operands: string[]): PendingFile | undefined {
  if (path === undefined) return undefined;
  const clash = operands.find((operand) => isSameFile(operand, path));
  if (clash) throw new Error(`--feedback-zip would overwrite ${clash}`);
  return new PendingFile(path);
}

async function gradebookFor(set: string, group: string, flags: Flags): Promise<Gradebook> {
  const zipEncoding = flags["zip-encoding"];
  const options = {
    format: flags.format,
    excerpts: true,
    lenient: flags.lenient,
    decodeName: await nameDecoder(zipEncoding),
  };
  const tests = isSet(set) ? await entriesAt(set, { zipEncoding }) : [loneInput(set)];
  const listed = await entriesAt(group, { most: CLASS_ENTRIES, without: flags.feedback, zipEncoding, quiet: true });
  const work = withoutOwnFiles(listed, group, [set, flags.sheet, flags["feedback-zip"]]);
  if (!flags.run) return markClass(tests, work, options);

  const secrets = [set, group, flags.sheet, flags.feedback, flags["feedback-zip"]].flatMap((path) => path ?? []);
  const sandbox = flags["no-sandbox"] ? undefined : new Sandbox(secrets);
  return markPrograms(tests, work, { ...options, seconds: timeLimit(flags), sandbox });
}

/** The set, the sheet or an earlier feedback zip may lie in the class's folder, and is nobody's work. */
function withoutOwnFiles(entries: Entry[], group: string, own: (string | undefined)[]): Entry[] {
  const inside = own.flatMap((path) => (path === undefined ? [] : `${relative(group, path).replaceAll(sep, "/")}/`));
  return entries.filter(({ name }) => !inside.some((path) => `${name}/`.startsWith(path)));
}

/** A file that is named on the command line is an input, whatever it is called. It may be a pipe, so it is read once. */
function loneInput(path: string): Entry {
  const { role, stem } = readName(basename(path));
  return { name: role === "input" ? basename(path) : `${stem || "test"}.in`, content: firstBytes(readFile(path)) };
}

function printSheet(sheet: Sheet, book: Gradebook): void {
  const filled = fillSheet(sheet, book);
  tell(sheetSummary(filled));
  writerTo(STDOUT, isTerminal(STDOUT))(filled.bytes);
}

function writeFeedback({ students }: Gradebook, folder: string): void {
  try {
    mkdirSync(folder, { recursive: true });
    for (const [index, name] of textFileNames(students).entries())
      writeFileSync(join(folder, name), feedbackFor(students[index]));
  } catch (error) {
    throw fileFailure("write", folder, error);
  }
}

async function writeFeedbackZip(book: Gradebook, file: PendingFile): Promise<void> {
  const files = feedbackFiles(book).map(({ name, text }) => ({ name, chunks: [Buffer.from(text)] }));
  for await (const chunk of zipOf(files)) file.write(chunk);
  await file.commit();
  tell(feedbackSummary(book));
}
