// Tells whether `test` was given a program's sources or a command, and reads the sources.
import { readdirSync, statSync } from "node:fs";
import { basename, dirname, join, posix } from "node:path";
import { isHidden } from "../../lib/sets/names.js";
import { fileEntry, filesIn } from "../sets.js";
import { ENDINGS, languageOf } from "./languages.js";
import { type Candidate, findProgram, inOtherLanguage, isOtherLanguage, programAt, type Sources } from "./sources.js";
import { isExecutable } from "./tools.js";

/** Undefined for a command. After `--`, a script that can be started as it is stays a command. */
export function sourcesAt(operands: string[], followsDashes: boolean): Sources | undefined {
  const [path] = operands;
  const found = operands.length === 1 ? statSync(path, { throwIfNoEntry: false }) : undefined;
  if (found?.isDirectory()) return programInFolder(path);
  if (found && isOtherLanguage(path) && !isExecutable(path))
    throw new Error(`${inOtherLanguage(path)} (${ENDINGS}); give the command that runs it after --`);
  if (!found || !languageOf(path)) return undefined;
  if (followsDashes && languageOf(path)?.isScript && isExecutable(path)) return undefined;

  const folder = dirname(path);
  const neighbours = readdirSync(folder).map((name) => ({ name, files: () => candidatesAt(folder, name) }));
  return programAt(candidateAt(folder, basename(path)), neighbours);
}

const candidateAt = (folder: string, path: string): Candidate => ({ path, entry: fileEntry(join(folder, path), path) });

/** The file of this name in a folder, or the files under it if it is a folder too, such as a package. */
function candidatesAt(folder: string, name: string): Candidate[] {
  const path = join(folder, name);
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return [candidateAt(folder, name)];
  const entries = filesIn(path, { followLinks: true }).filter((entry) => !isHidden(entry.name));
  return entries.map((entry) => ({ entry, path: posix.join(name, entry.name) }));
}

function programInFolder(folder: string): Sources {
  const found = findProgram(candidatesAt(folder, "."));
  if ("language" in found) return found;
  if (found.verdict === "missing") throw new Error(`${folder} holds no program (${ENDINGS})`);
  throw new Error(`in ${folder}, ${found.detail}; name one file`);
}
