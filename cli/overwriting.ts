// The one rule for what a command may write over. Each command asks before it writes anything.
import { fstatSync, realpathSync, type Stats, statSync } from "node:fs";
import { join, sep } from "node:path";
import { chunksOf, type Source } from "../lib/input/source.js";
import { firstMismatch } from "../lib/verdict/stream.js";
import { displayName, readFile } from "./files.js";
import { STDIN } from "./terminal.js";

/** Undefined where there is no such thing. Whoever opens the path then says why. */
function statOf(path: string): Stats | undefined {
  try {
    return path === "-" ? fstatSync(STDIN) : statSync(path);
  } catch {
    return undefined;
  }
}

/** Throws if `target` is a file that the command reads: one of these files, or a file in one of these folders. */
export function protectRead(target: string, read: readonly (string | undefined)[]): void {
  const written = statOf(target);
  if (!written?.isFile()) return;
  for (const path of read) {
    if (path === undefined) continue;
    const found = statOf(path);
    const isSame = found?.dev === written.dev && found.ino === written.ino;
    const isInside = found?.isDirectory() && realpathSync(target).startsWith(join(realpathSync(path), sep));
    if (isSame || isInside)
      throw new Error(
        `${target} would overwrite ${isSame ? displayName(path) : `a file of ${path}`}, which this command reads`,
      );
  }
}

/** Throws if `target` holds something other than `content`, which may be somebody's work, unless `force` is given. */
export function protectWork(target: string, content: Source, force = false): void {
  const written = statOf(target);
  if (force || !written?.isFile() || written.size === 0) return;
  if (firstMismatch(chunksOf(content), readFile(target)) === undefined) return;
  throw new Error(`${target} is there already, and differs; add --force to replace it, or write somewhere else`);
}
