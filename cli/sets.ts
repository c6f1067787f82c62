// Folders and zips on disk, as the entries that lib/sets takes.
import { type Dirent, openSync, readdirSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { InputError } from "../lib/input/diagnostics.js";
import { firstBytes } from "../lib/input/source.js";
import { listed, plural } from "../lib/input/text.js";
import type { FileReport } from "../lib/sets/answers.js";
import { isHidden, type NameDecoder, readName } from "../lib/sets/names.js";
import { ANSWER, type Entry, MAX_FILES, readSet, type Skipped, type TestSet, tooManyFiles } from "../lib/sets/set.js";
import { Allowance, openZip } from "../lib/sets/zip.js";
import { inFile } from "../lib/sets/zip-file.js";
import { garbledNames } from "../lib/sets/zip-names.js";
import { printDiagnostic, printWarning, printWarnings } from "./diagnostics.js";
import { fileFailure, isSet, readFile } from "./files.js";
import { tell } from "./terminal.js";

/** `generate` writes it beside the tests. */
export const HANDOUT = "HANDOUT.md";

export const ENCODING_ADVICE = "; give their encoding with --zip-encoding, such as shift_jis, big5 or cp852";

export interface Listing {
  /** A folder to leave out: the one that results go to. */
  without?: string;
  /** Read a link to a file as that file. */
  followLinks?: boolean;
  /** The most entries, hidden ones included. */
  most?: number;
  decodeName?: NameDecoder;
}

export type Input = Entry & { answers: Entry[] };

export const fileEntry = (path: string, name: string): Entry => ({
  name,
  content: { [Symbol.iterator]: () => readFile(path) },
});

export function filesIn(root: string, { without, followLinks, most = 4 * MAX_FILES }: Listing = {}): Entry[] {
  const entries: Entry[] = [];
  const walk = (folder: string): void => {
    for (const item of readdirSync(join(root, folder), { withFileTypes: true })) {
      const name = folder + item.name;
      const path = join(root, name);
      const isFile = item.isFile() || (followLinks && statSync(path, { throwIfNoEntry: false })?.isFile());
      if (isFile) entries.push(fileEntry(path, name));
      else if (!item.isDirectory() || isHidden(name)) entries.push({ name, content: "", barred: whyBarred(item) });
      else if (without === undefined || resolve(path) !== resolve(without)) walkOrBar(name);
      if (entries.length > most) throw tooManyFiles(most);
    }
  };
  const walkOrBar = (name: string): void => {
    try {
      walk(`${name}/`);
    } catch (error) {
      if (error instanceof InputError) throw error;
      entries.push({ name: `${name}/`, content: "", barred: fileFailure("read", name, error).message });
    }
  };
  walk("");
  return entries;
}

function whyBarred(item: Dirent): string {
  if (item.isDirectory()) return "a hidden folder";
  return item.isSymbolicLink() ? "a link, which is not followed" : "not a plain file";
}

/** An `InputError` names the set as its `file`. A zip stays open until the command ends. */
export async function entriesAt(path: string, listing: Listing = {}): Promise<Entry[]> {
  try {
    if (statSync(path).isDirectory()) return filesIn(path, listing);
    return await openZip(inFile(openSync(path, "r")), new Allowance(undefined, listing.most), listing.decodeName);
  } catch (error) {
    throw error instanceof InputError ? Object.assign(error, { file: path }) : fileFailure("read", path, error);
  }
}

/** A set's files, or a lone file as a set of one. That is an input whatever it is called, and may be a pipe. */
export async function testFilesAt(path: string, listing: Listing): Promise<Entry[]> {
  if (isSet(path)) {
    const entries = await entriesAt(path, listing);
    for (const warning of garbledNames(entries, ENCODING_ADVICE)) printWarning(path, warning);
    return entries;
  }
  const { role, stem } = readName(basename(path));
  return [{ name: role === "input" ? basename(path) : `${stem || "test"}.in`, content: firstBytes(readFile(path)) }];
}

export function printFileReport(path: string, report: FileReport): void {
  const { error, output, renamedFrom } = report;
  printWarnings(path, report);
  if (error) printDiagnostic(path, "error", error);
  if (renamedFrom) printWarning(path, `its answer is renamed ${output}, as ${renamedFrom} is another input's answer`);
}

/** Lists what was skipped on standard error. Answers are many and expected, so they share a line. */
export function printSkipped(set: string, skipped: readonly Skipped[]): void {
  const answers = skipped.filter(({ reason }) => reason === ANSWER).map(({ name }) => name);
  const others = skipped.filter(({ name, reason }) => reason !== ANSWER && name !== HANDOUT);
  if (answers.length > 0) tell([`${set}: skipped ${plural(answers.length, "answer")}: ${listed(answers, 3)}`]);
  tell(others.map(({ name, reason }) => `${join(set, "/")}${name}: skipped: ${reason}`));
}

/** Throws if a folder or a zip holds no input. */
export async function setAt(path: string, listing: Listing): Promise<TestSet> {
  const set = readSet(await testFilesAt(path, listing));
  if (set.inputs.length > 0) return set;
  printSkipped(path, set.skipped);
  throw new Error(`${path} holds no input`);
}

/** The inputs that operands name, each under the path by which the user knows it. A file stands for itself. */
export async function inputsAt(
  paths: readonly string[],
  listing: Listing,
  printUnused = (path: string, set: TestSet): void => printSkipped(path, set.skipped),
): Promise<Input[]> {
  const found: Input[] = [];
  for (const path of paths) {
    if (!isSet(path)) {
      found.push({ name: path, content: readFile(path), answers: [] });
      continue;
    }
    const set = await setAt(path, listing);
    printUnused(path, set);
    const shown = (file: Entry): Entry => ({ ...file, name: join(path, file.name) });
    for (const { answer, otherAnswers = [], ...input } of set.inputs)
      found.push({ ...shown(input), answers: answer ? [answer, ...otherAnswers].map(shown) : [] });
  }
  return found;
}
