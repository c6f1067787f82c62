import { mkdirSync, writeFileSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import { buffer } from "node:stream/consumers";
import { feedbackFiles, feedbackFor } from "../../lib/classes/feedback.js";
import { textFileNames } from "../../lib/classes/file-names.js";
import { type Gradebook, gradebookOf, type OpenClass, openClass, requireNoSlip } from "../../lib/classes/gradebook.js";
import { fillSheet, gradesFor, matchSheet } from "../../lib/classes/grades.js";
import { WIDEST } from "../../lib/classes/limits.js";
import { outputsFor } from "../../lib/classes/output-files.js";
import { markOutputs } from "../../lib/classes/outputs.js";
import { readSheet } from "../../lib/classes/sheet.js";
import type { HandIn } from "../../lib/classes/students.js";
import { gradebookCsv, labelOf } from "../../lib/classes/summary.js";
import { firstBytes } from "../../lib/input/source.js";
import { listed, quote } from "../../lib/input/text.js";
import { folded } from "../../lib/sets/names.js";
import { ANSWER } from "../../lib/sets/set.js";
import { zipOf } from "../../lib/sets/zip-writer.js";
import { classSummary, sheetSummary, uploadSummary } from "../class-summary.js";
import { EXIT, type Run, timeLimit } from "../command.js";
import { orRejection } from "../diagnostics.js";
import { fileFailure, readFile } from "../files.js";
import type { Flags } from "../options.js";
import { protectRead, protectWork } from "../overwriting.js";
import { Builder } from "../programs/builder.js";
import { markPrograms, programsFor } from "../programs/class.js";
import { Sandbox } from "../programs/sandbox.js";
import { entriesAt, nameDecoder, printSkipped, testFilesAt } from "../sets.js";
import { printError } from "../terminal.js";
import { resultText, tell, writerFor } from "./mark-result.js";

const ADVICE = {
  rulings: "add --with-rulings",
  programs: "to mark programs, add --run",
  encoding: "; give their encoding with --zip-encoding, such as shift_jis, big5 or cp852",
};

export const run: Run = ([set, group], flags) =>
  orRejection(set, flags, EXIT.failed, async () => {
    // All that can be is checked first, as running a class takes minutes.
    checkFlags(flags);
    const sheet = flags.sheet === undefined ? undefined : readSheet(firstBytes(readFile(flags.sheet)), flags.column);
    const read = [set, group, flags.sheet];
    const writeResult = writerFor(flags.output, read);
    const writeZip = flags["feedback-zip"] === undefined ? undefined : writerFor(flags["feedback-zip"], read);
    const opened = await classAt(set, group, flags);
    const students = opened.handIns.map(({ student }) => student);
    if (sheet && students.length > 0) matchSheet(sheet, opened.layout, students);
    const names = textFileNames(students);
    const feedbackPaths = new Map(
      students.map((one, index) => [labelOf(one), join(flags.feedback ?? "", names[index])]),
    );
    // The feedback's own folder is not read, even if it lies in the class's.
    const isApart = flags.feedback !== undefined && relative(group, flags.feedback) !== "";
    if (flags.feedback !== undefined)
      for (const path of feedbackPaths.values()) protectRead(path, isApart ? [set, flags.sheet] : read);

    const book = await gradebookFor(opened, read, flags);
    if (book.students.length === 0) throw new Error(`no student's work was found in ${group}`);
    const grades = sheet ? gradesFor(sheet, book, flags.regrade) : [];
    const result = sheet ? fillSheet(sheet, grades) : resultText(book, gradebookCsv(book), flags);
    const zip = writeZip && (await feedbackZip(book));
    const feedback = (flags.feedback === undefined ? [] : book.students).map((student) => ({
      path: `${feedbackPaths.get(labelOf(student))}`,
      text: feedbackFor(student),
    }));

    // A teacher types grades into a filled sheet, and adds comments to feedback.
    if (sheet && flags.output !== undefined) protectWork(flags.output, result, flags.force);
    if (zip) protectWork(`${flags["feedback-zip"]}`, zip, flags.force);
    for (const { path, text } of feedback) protectWork(path, text, flags.force);

    if (flags.feedback !== undefined) writeFeedback(flags.feedback, feedback);
    if (zip) await writeZip(zip);
    await writeResult(result);
    if (flags.only !== undefined) printError(`${feedbackFor(book.students[0])}\n`);
    tell(classSummary(book, flags));
    if (sheet) tell(sheetSummary(sheet, book, grades, flags));
    tell(uploadSummary(book, flags));
    return EXIT.done;
  });

function checkFlags(flags: Flags): void {
  const needs = { "time-limit": "run", "no-sandbox": "run", column: "sheet", regrade: "sheet" } as const;
  for (const [flag, other] of Object.entries(needs))
    if (flag in flags && !(other in flags)) throw new Error(`--${flag} needs --${other}`);
  for (const flag of ["json", "bom"])
    if (flag in flags && "sheet" in flags)
      throw new Error(`--sheet keeps the sheet's own form, so it cannot go with --${flag}`);
  const zip = flags["feedback-zip"];
  if (zip !== undefined && resolve(zip) === resolve(flags.output ?? "-"))
    throw new Error("--feedback-zip needs a file of its own");
}

async function classAt(set: string, group: string, flags: Flags): Promise<OpenClass> {
  const zipEncoding = flags["zip-encoding"];
  const options = {
    format: flags.format,
    excerpts: true,
    lenient: flags.lenient,
    withRulings: flags["with-rulings"],
    decodeName: await nameDecoder(zipEncoding),
    advice: ADVICE,
  };
  const tests = await testFilesAt(set, zipEncoding);
  const entries = await entriesAt(group, { most: WIDEST.files, without: flags.feedback, zipEncoding, quiet: true });
  // The set or the sheet may lie in the class's folder, and is nobody's work.
  const own = [set, flags.sheet ?? set].map((path) => `${relative(group, path).replaceAll(sep, "/")}/`);
  const work = entries.filter(({ name }) => !own.some((path) => `${name}/`.startsWith(path)));
  const opened = await openClass(tests, work, options, flags.run ? programsFor : outputsFor);
  printSkipped(
    set,
    opened.skipped.filter(({ reason }) => reason !== ANSWER),
  );
  return opened;
}

async function gradebookFor(whole: OpenClass, read: (string | undefined)[], flags: Flags): Promise<Gradebook> {
  const opened = flags.only === undefined ? whole : { ...whole, handIns: [handInOf(flags.only, whole.handIns)] };
  const secrets = [...read, flags.output, flags.feedback, flags["feedback-zip"]].flatMap((path) => path ?? []);
  const builder = () => new Builder(timeLimit(flags), flags["no-sandbox"] ? undefined : new Sandbox(secrets));
  const markings = await (flags.run ? markPrograms(opened, builder()) : markOutputs(opened));
  // Whoever asks for one student's report wants it however odd their work is.
  if (flags.only === undefined) await requireNoSlip(opened, markings);
  return gradebookOf(opened, markings);
}

function handInOf(wanted: string, handIns: readonly HandIn[]): HandIn {
  const withId = handIns.filter(({ student }) => student.id === wanted || labelOf(student) === wanted);
  const found = withId.length > 0 ? withId : handIns.filter(({ student }) => folded(student.name) === folded(wanted));
  if (found.length === 1) return found[0];
  const labels = (found.length > 0 ? found : handIns).map(({ student }) => labelOf(student));
  const problem = found.length > 0 ? "several students are called" : "no student has the id or name";
  throw new Error(`${problem} ${quote(wanted)}; the class has ${labels.length > 0 ? listed(labels, 5) : "nobody"}`);
}

function writeFeedback(folder: string, files: { path: string; text: string }[]): void {
  try {
    mkdirSync(folder, { recursive: true });
    for (const { path, text } of files) writeFileSync(path, text);
  } catch (error) {
    throw fileFailure("write", folder, error);
  }
}

const feedbackZip = (book: Gradebook): Promise<Uint8Array> =>
  buffer(zipOf(feedbackFiles(book).map(({ name, text }) => ({ name, chunks: [Buffer.from(text)] }))));
