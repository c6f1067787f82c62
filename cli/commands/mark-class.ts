import { join, relative, resolve, sep } from "node:path";
import { buffer } from "node:stream/consumers";
import { feedbackFiles } from "../../lib/classes/feedback.js";
import { textFileNames } from "../../lib/classes/file-names.js";
import { type Gradebook, gradebookOf, type OpenClass, openClass } from "../../lib/classes/gradebook.js";
import { fillSheet, gradesFor, matchSheet } from "../../lib/classes/grades.js";
import type { Student } from "../../lib/classes/layout.js";
import { MOST_FILES } from "../../lib/classes/limits.js";
import { outputsFor } from "../../lib/classes/output-files.js";
import { markOutputs } from "../../lib/classes/outputs.js";
import { readSheet } from "../../lib/classes/sheet.js";
import { gradebookCsv, labelOf } from "../../lib/classes/summary.js";
import { lookForSlips } from "../../lib/classes/teacher-slips.js";
import { firstBytes } from "../../lib/input/source.js";
import { listed, quote } from "../../lib/input/text.js";
import { folded } from "../../lib/sets/names.js";
import { ANSWER } from "../../lib/sets/set.js";
import { zipOf } from "../../lib/sets/zip-writer.js";
import { classSummary, sheetSummary, uploadSummary } from "../class-summary.js";
import { EXIT, type RunCommand } from "../command.js";
import { readFile, saveFile } from "../files.js";
import { resultText } from "../mark-result.js";
import { type Flags, optionsOf } from "../options.js";
import { protectRead, protectWork } from "../overwriting.js";
import { PendingFile } from "../pending-file.js";
import { Builder } from "../programs/builder.js";
import { markPrograms, programsFor } from "../programs/class.js";
import { Sandbox } from "../programs/sandbox.js";
import { ENCODING_ADVICE, entriesAt, printSkipped, testFilesAt } from "../sets.js";
import { printError, tell } from "../terminal.js";

const ADVICE = { rulings: "add --with-rulings", programs: "to mark programs, add --run", encoding: ENCODING_ADVICE };

export const run: RunCommand = async ([set, group], flags) => {
  // All that can be is checked first, as running a class takes minutes.
  checkFlags(flags);
  const { output, feedback: folder, "feedback-zip": zipPath, only, force } = flags;
  const sheet = flags.sheet === undefined ? undefined : readSheet(firstBytes(readFile(flags.sheet)), flags.column);
  const read = [set, group, flags.sheet];
  protectRead([output, zipPath], read);
  const resultFile = new PendingFile(output);
  const zipFile = zipPath === undefined ? undefined : new PendingFile(zipPath);
  const opened = await classAt(set, group, flags);
  const unread = opened.skipped.filter(({ reason }) => reason !== ANSWER);
  printSkipped(set, unread);
  const students = opened.handIns.map(({ student }) => student);
  if (sheet) matchSheet(sheet, opened.layout, students);
  const chosen = only === undefined ? undefined : indexOf(only, students);
  const isChosen = (_: unknown, index: number): boolean => chosen === undefined || index === chosen;
  const fileNames = textFileNames(students).filter(isChosen);
  const paths = folder === undefined ? [] : fileNames.map((name) => join(folder, name));
  // The feedback's own folder is not read, even if it lies in the class's.
  protectRead(paths, relative(group, folder ?? group) === "" ? read : [set, flags.sheet]);

  const secrets = [...read, output, folder, zipPath].flatMap((path) => path ?? []);
  const book = await gradebookFor({ ...opened, handIns: opened.handIns.filter(isChosen) }, secrets, flags);
  const grades = sheet ? gradesFor(sheet, book, flags.regrade) : [];
  const result = sheet ? fillSheet(sheet, grades) : resultText(book, gradebookCsv(book), flags);
  const feedback = feedbackFiles(book);
  const packed = feedback.map(({ name, text }) => ({ name, chunks: [Buffer.from(text)] }));
  const zip = zipFile ? await buffer(zipOf(packed)) : "";

  // A teacher types grades into a filled sheet, and adds comments to feedback. One student's row is no gradebook.
  const mayLoseWork = sheet !== undefined || only !== undefined;
  if (mayLoseWork && output !== undefined) protectWork(output, result, force);
  if (zipPath !== undefined) protectWork(zipPath, zip, force);
  for (const [index, path] of paths.entries()) protectWork(path, feedback[index].text, force);

  for (const [index, path] of paths.entries()) saveFile(path, feedback[index].text);
  zipFile?.commit(zip);
  resultFile.commit(result);
  if (only !== undefined) printError(`${feedback[0].text}\n`);
  tell(classSummary(book, flags));
  if (sheet) tell(sheetSummary(sheet, book, grades, flags));
  tell(uploadSummary(book, flags));
  return EXIT.done;
};

function checkFlags(flags: Flags): void {
  const needs = { "time-limit": "run", "no-sandbox": "run", column: "sheet", regrade: "sheet" } as const;
  for (const [flag, other] of Object.entries(needs))
    if (flag in flags && !(other in flags)) throw new Error(`--${flag} needs --${other}`);
  for (const flag of ["json", "bom"])
    if (flag in flags && "sheet" in flags)
      throw new Error(`--sheet keeps the sheet's own form, so it cannot go with --${flag}`);
  const zip = flags["feedback-zip"];
  if (zip === "-" || (zip !== undefined && resolve(zip) === resolve(flags.output ?? "-")))
    throw new Error("--feedback-zip needs a file of its own");
}

async function classAt(set: string, group: string, flags: Flags): Promise<OpenClass> {
  const options = { ...optionsOf(flags), advice: ADVICE };
  const tests = await testFilesAt(set, options);
  const entries = await entriesAt(group, { ...options, most: MOST_FILES, without: flags.feedback });
  // The set or the sheet may lie in the class's folder, and is nobody's work.
  const own = [set, flags.sheet ?? set].map((path) => `${relative(group, path).replaceAll(sep, "/")}/`);
  const work = entries.filter(({ name }) => !own.some((path) => `${name}/`.startsWith(path)));
  return openClass(tests, work, options, flags.run ? programsFor : outputsFor);
}

async function gradebookFor(opened: OpenClass, secrets: string[], flags: Flags): Promise<Gradebook> {
  const builder = () => new Builder(flags["time-limit"], flags["no-sandbox"] ? undefined : new Sandbox(secrets));
  const markings = await (flags.run ? markPrograms(opened, builder()) : markOutputs(opened));
  // Whoever asks for one student's report wants it however odd their work is.
  if (flags.only === undefined) await lookForSlips(opened, markings);
  return gradebookOf(opened, markings);
}

function indexOf(wanted: string, students: Student[]): number {
  const found = students.filter(({ id, name }) => id === wanted || folded(name) === folded(wanted));
  if (found.length === 1) return students.indexOf(found[0]);
  const problem = found.length > 0 ? "several students are called" : "no student has the id or name";
  const labels = (found.length > 0 ? found : students).map(labelOf);
  throw new Error(`${problem} ${quote(wanted)}; the class has ${listed(labels, 5)}`);
}
