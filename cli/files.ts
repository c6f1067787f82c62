import { closeSync, existsSync, mkdirSync, openSync, readSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { BLOCK } from "../lib/solve/solver.js";
import { codeOf, STDIN, whenReady } from "./terminal.js";

const REASONS: Record<string, string> = {
  ENOENT: "no such file or folder",
  ENOTDIR: "a part of the path is not a folder",
  EISDIR: "it is a folder",
  EACCES: "permission denied",
  ENOSPC: "the disk is full",
};

export function fileFailure(action: string, path: string, cause: unknown): Error {
  return new Error(`cannot ${action} ${path}: ${REASONS[codeOf(cause) ?? ""] ?? (cause as Error).message}`, { cause });
}

export const displayName = (path: string): string => (path === "-" ? "<stdin>" : path);

/** A large buffer begins 16 bytes into a page, where some AMD processors fill it five times more slowly than at 64. */
const BUFFER_OFFSET = 48;

export function* readDescriptor(descriptor: number, position: number | null): Generator<Uint8Array, void> {
  const buffer = Buffer.allocUnsafe(BUFFER_OFFSET + BLOCK).subarray(BUFFER_OFFSET);
  for (let done = 0; ; ) {
    const length = whenReady(() => readSync(descriptor, buffer, 0, buffer.length, position === null ? null : done));
    if (length === 0) return;
    done += length;
    yield buffer.subarray(0, length);
  }
}

/** A file, or standard input for `-`, through one reused buffer. It is opened when the first chunk is asked for. */
export function* readFile(path: string): Generator<Uint8Array, void> {
  let descriptor = STDIN;
  try {
    if (path !== "-") descriptor = openSync(path, "r");
    yield* readDescriptor(descriptor, null);
  } catch (error) {
    throw fileFailure("read", displayName(path), error);
  } finally {
    if (descriptor !== STDIN) closeSync(descriptor);
  }
}

/** Writes a file, and makes the folders above it. */
export function saveFile(path: string, content: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
  } catch (error) {
    throw fileFailure("write", path, error);
  }
}

/** Whether a path is a folder, or a zip by both its name and its first bytes. */
export function isSet(path: string): boolean {
  if (path === "-" || !existsSync(path)) return false;
  if (statSync(path).isDirectory()) return true;
  if (!/\.zip$/i.test(path)) return false;
  const [head] = readFile(path);
  return head?.[0] === 0x50 && head[1] === 0x4b;
}
