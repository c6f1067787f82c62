// The one rule for what a command may write over. Each command asks before it writes anything.
import { fstatSync, realpathSync, type Stats, statSync } from "node:fs";
import { join, sep } from "node:path";
import { chunksOf, type Source } from "../lib/input/source.js";
import { firstMismatch } from "../lib/verdict/stream.js";
import { readFile } from "./files.js";
import { STDIN } from "./terminal.js";

/** Undefined where there is no such thing. Whoever opens the path then says why. */
function statOf(path: string): Stats | undefined {
  try {
    return path === "-" ? fstatSync(STDIN) : statSync(path);
  } catch {
    return undefined;
  }
}

type Paths = readonly (string | undefined)[];

/** The same under every name and link of one file. */
function identityOf(path: string): string | undefined {
  const found = statOf(path);
  return found?.isFile() ? `${found.dev}:${found.ino}` : undefined;
}

/** Those of `targets` that are there already, as one of `files`. */
export function among(targets: readonly string[], files: readonly string[]): Set<string> {
  const known = new Set<string | undefined>(files.flatMap((file) => identityOf(file) ?? []));
  return new Set(targets.filter((target) => known.has(identityOf(target))));
}

/** Throws if a target is a file that the command reads: one of these files, or a file in one of these folders. */
export function protectRead(targets: Paths, read: Paths): void {
  const written = targets.filter((path) => path !== undefined).filter((path) => path !== "-" && identityOf(path));
  const sources = read.filter((path) => path !== undefined);
  const folders = sources.filter((path) => statOf(path)?.isDirectory()).map((path) => join(realpathSync(path), sep));
  const inFolders = written.filter((path) => folders.some((folder) => realpathSync(path).startsWith(folder)));
  const [clash] = [...among(written, sources), ...inFolders];
  if (clash) throw new Error(`the result would overwrite ${clash}, which this command reads`);
}

/** Throws if `target` holds something other than `content`, which may be somebody's work, unless `force` is given. */
export function protectWork(target: string, content: Source, force = false): void {
  const written = statOf(target);
  if (force || !written?.isFile() || written.size === 0) return;
  if (firstMismatch(chunksOf(content), readFile(target)) === undefined) return;
  throw new Error(`${target} is there already, and differs; add --force to replace it, or write somewhere else`);
}
