// Folders and zips on disk, as the entries that lib/sets takes.
import { openSync, readdirSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { InputError } from "../lib/input/diagnostics.js";
import { firstBytes } from "../lib/input/source.js";
import { escapeControls, plural } from "../lib/input/text.js";
import type { FileReport } from "../lib/sets/answers.js";
import { isHidden, type NameDecoder, readName } from "../lib/sets/names.js";
import {
  ANSWER,
  type Entry,
  MAX_FILES,
  readSet,
  type SetInput,
  type Skipped,
  type TestSet,
  tooManyFiles,
} from "../lib/sets/set.js";
import { Allowance, openZip } from "../lib/sets/zip.js";
import { inFile } from "../lib/sets/zip-file.js";
import { garbledNamesWarning } from "../lib/sets/zip-names.js";
import { printWarning } from "./diagnostics.js";
import { fileFailure, isSet, readFile } from "./files.js";
import type { Flags } from "./options.js";
import { printError } from "./terminal.js";

/** `generate` writes it beside the tests. */
export const HANDOUT = "HANDOUT.md";

export interface Listing {
  /** A folder to leave out: the one that results go to. */
  without?: string;
  /** Read a link to a file as that file. */
  followLinks?: boolean;
  /** The most entries, hidden ones included. */
  most?: number;
  /** The label that was given with --zip-encoding. */
  zipEncoding?: string;
  /** The caller warns of garbled names itself. */
  quiet?: boolean;
}

const fileEntry = (path: string, name: string): Entry => ({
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
      if (entries.length > most) throw tooManyFiles(most / 4);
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

const whyBarred = (item: { isDirectory(): boolean; isSymbolicLink(): boolean }): string =>
  item.isDirectory() ? "a hidden folder" : item.isSymbolicLink() ? "a link, which is not followed" : "not a plain file";

/** The decoder that --zip-encoding asks for. Throws if there is no such encoding. */
export async function nameDecoder(label?: string): Promise<NameDecoder | undefined> {
  if (label === undefined) return undefined;
  return (await import("./commands/zip-encoding.js")).decoderFor(label);
}

/** An `InputError` names the set as its `file`. A zip stays open until the command ends. */
export async function entriesAt(path: string, listing: Listing = {}): Promise<Entry[]> {
  const decodeName = await nameDecoder(listing.zipEncoding);
  try {
    if (statSync(path).isDirectory()) return filesIn(path, listing);
    const entries = await openZip(inFile(openSync(path, "r")), new Allowance(undefined, listing.most), decodeName);
    const warning = garbledNamesWarning(entries);
    if (warning && !listing.quiet) printWarning(path, warning);
    return entries;
  } catch (error) {
    throw error instanceof InputError ? Object.assign(error, { file: path }) : fileFailure("read", path, error);
  }
}

/** A set's files, or a lone file as a set of one. That is an input whatever it is called, and may be a pipe. */
export async function testFilesAt(path: string, zipEncoding?: string): Promise<Entry[]> {
  if (isSet(path)) return entriesAt(path, { zipEncoding });
  const { role, stem } = readName(basename(path));
  return [{ name: role === "input" ? basename(path) : `${stem || "test"}.in`, content: firstBytes(readFile(path)) }];
}

export function printRenamed(path: string, { output, renamedFrom }: FileReport): void {
  if (renamedFrom) printWarning(path, `its answer is renamed ${output}, as ${renamedFrom} is another input's answer`);
}

/** Lists what was skipped on standard error. Answers are many and expected, so they share a line. */
export function printSkipped(set: string, skipped: readonly Skipped[]): void {
  const answers = skipped.filter(({ reason }) => reason === ANSWER).map(({ name }) => name);
  if (answers.length > 0)
    printError(
      `${escapeControls(`${set}: skipped ${plural(answers.length, "answer")}: ${answers.slice(0, 3).join(", ")}${answers.length > 3 ? ", …" : ""}`)}\n`,
    );
  for (const { name, reason } of skipped)
    if (reason !== ANSWER && name !== HANDOUT)
      printError(`${escapeControls(`${join(set, "/")}${name}: skipped: ${reason}`)}\n`);
}

/** The inputs that operands name, each under the path by which the user knows it. A file stands for itself. */
export async function inputsAt(
  paths: readonly string[],
  flags: Flags = {},
  printUnused = (path: string, set: TestSet): void => printSkipped(path, set.skipped),
): Promise<(SetInput & { inSet: boolean })[]> {
  // A wrong label is an error even where no operand is a zip.
  await nameDecoder(flags["zip-encoding"]);
  const found = [];
  for (const path of paths) {
    if (!isSet(path)) {
      found.push({ name: path, content: readFile(path), test: path, answerName: "", inSet: false });
      continue;
    }
    const set = readSet(await entriesAt(path, { zipEncoding: flags["zip-encoding"] }));
    printUnused(path, set);
    if (set.inputs.length === 0) throw new Error(`${path} holds no input`);
    const shown = <File extends Entry>(file: File): File => ({ ...file, name: join(path, file.name) });
    for (const { answer, otherAnswers, ...input } of set.inputs) {
      found.push({
        ...shown(input),
        answer: answer && shown(answer),
        otherAnswers: otherAnswers?.map(shown),
        inSet: true,
      });
    }
  }
  return found;
}
