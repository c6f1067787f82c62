// Lists the files of a class or a set, which may be a zip with zips in it.
import { InputError, UsageError } from "../input/diagnostics.js";
import { InnerZips } from "../sets/inner-zips.js";
import { isHidden, isZipName, type NameDecoder } from "../sets/names.js";
import { byName, type Entry } from "../sets/set.js";
import { type SolvedSet, solveSet } from "../sets/solved-set.js";
import { Allowance, inMemory, isZip, openZip } from "../sets/zip.js";
import type { ReadOptions } from "../solve/solver.js";
import type { Rules } from "../verdict/verdict.js";
import type { ClassBudget } from "./limits.js";
import type { HandedFile } from "./students.js";

/** The bytes of a zip, or the files of a folder. A set may also be one input. */
export type Files = Uint8Array | string | readonly Entry[];

/** A student's zip may hold one more. */
const MOST_NESTED = 2;
/** Each file of a zip repeats the zip's name, so a small class could have gigabytes of names. */
const MEAN_NAME_CHARACTERS = 168;
const OTHER_ARCHIVE = /\.(7z|rar|tar|tgz|gz|bz2|xz)$/i;

export async function solveTests(
  set: Files,
  options: ReadOptions & Rules & { decodeName?: NameDecoder },
  budget: ClassBudget,
): Promise<SolvedSet> {
  const maxBytes = budget.limits.testBytes ?? Infinity;
  const allowance = new Allowance(maxBytes, undefined, () => budget.check());
  const isOneInput = typeof set === "string" || (set instanceof Uint8Array && !isZip(set));
  const entries = isOneInput
    ? [{ name: "test.in", content: set as string | Uint8Array }]
    : await entriesOf(set, "tests", allowance, options.decodeName);
  try {
    return solveSet(entries, options, maxBytes);
  } catch (error) {
    budget.check();
    const isOverLimit = error instanceof InputError && error.code === "too-large" && maxBytes < Infinity;
    throw isOverLimit ? budget.over("testBytes") : error;
  }
}

async function entriesOf(
  files: Files,
  what: "tests" | "class",
  allowance: Allowance,
  decodeName?: NameDecoder,
): Promise<readonly Entry[]> {
  if (Array.isArray(files)) return files;
  if (!(files instanceof Uint8Array && isZip(files)))
    throw new UsageError(`the ${what} must be a zip, or a list of files`);
  return openZip(inMemory(files), allowance, decodeName).catch((error) => {
    throw Object.assign(error, { file: what, message: `the ${what}: ${error.message}` });
  });
}

/** The files that are not hidden, with those of each zip in its place, as if it were a folder. */
export async function listClass(group: Files, budget: ClassBudget, decodeName?: NameDecoder): Promise<Entry[]> {
  const zips = new InnerZips(budget, decodeName);
  const listed: Entry[] = [];
  let nameCharacters = 0;

  async function add(entry: Entry, nesting: number): Promise<void> {
    nameCharacters += entry.name.length;
    budget.require("files", Math.max(listed.length + 1, nameCharacters / MEAN_NAME_CHARACTERS));
    if (isHidden(entry.name)) return;
    if (entry.barred || !isZipName(entry.name)) listed.push(entry);
    else if (nesting === MOST_NESTED) listed.push({ ...entry, barred: "it lies too deep in other zips" });
    else await addFilesOf(entry, nesting + 1);
  }

  async function addFilesOf(zip: Entry, nesting: number): Promise<void> {
    const before = listed.length;
    const files = await zips.open(zip).catch((error: Error) => {
      listed.push({ ...zip, barred: error.message });
      return [];
    });
    budget.check();
    for (const file of files) await add({ ...file, name: `${zip.name}/${file.name}` }, nesting);
    // An empty zip still stands for its student.
    if (listed.length === before) listed.push(zip);
  }

  for (const entry of await entriesOf(group, "class", budget, decodeName)) await add(entry, 0);
  if (listed.length > 0 && listed.every(({ encrypted }) => encrypted))
    throw new UsageError("the class's files are encrypted; make the zip again without a password");
  return byName(listed, () => budget.check());
}

/** If a student has an archive or a folder that could not be listed, or a name that was cut short: which, and why. */
export function whyUnopened(files: readonly HandedFile[]): string | undefined {
  for (const { entry, path } of files) {
    if (OTHER_ARCHIVE.test(path)) return `${path} cannot be opened: it is no zip`;
    const mayHideWork = isZipName(entry.name) || /[/…]$/.test(entry.name);
    if (mayHideWork && entry.barred) return `${path} cannot be opened: ${entry.barred}`;
  }
  return undefined;
}
