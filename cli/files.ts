import {
  closeSync,
  fchmodSync,
  openSync,
  readSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  unlinkSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { codeOf, STDIN, whenReady, writeAll } from "./terminal.js";

const REASONS: Record<string, string> = {
  ENOENT: "no such file or folder",
  ENOTDIR: "a part of the path is not a folder",
  EISDIR: "it is a folder",
  EACCES: "permission denied",
  ENOSPC: "the disk is full",
};

function fileFailure(action: string, path: string, cause: unknown): Error {
  return new Error(`cannot ${action} ${path}: ${REASONS[codeOf(cause) ?? ""] ?? (cause as Error).message}`, { cause });
}

export const displayName = (path: string): string => (path === "-" ? "<stdin>" : path);

function* readDescriptor(descriptor: number, position: number | null): Generator<Uint8Array, void> {
  const buffer = Buffer.allocUnsafe(1 << 16);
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

export function isSameFile(one: string, other: string): boolean {
  const [a, b] = [one, other].map((path) => statSync(path, { throwIfNoEntry: false }));
  return a !== undefined && b !== undefined && a.isFile() && a.dev === b.dev && a.ino === b.ino;
}

/** A file that appears whole or not at all. Until `commit` its bytes have no name, so even a kill leaves nothing. */
export class PendingFile {
  private readonly spool: number;
  private readonly temporary: string;
  private readonly target: string;
  private readonly mode?: number;
  /** A device or pipe is written to, never replaced. */
  private readonly special: boolean;

  constructor(private readonly path: string) {
    try {
      const existing = statSync(path, { throwIfNoEntry: false });
      if (existing?.isDirectory()) throw Object.assign(new Error(), { code: "EISDIR" });
      this.special = existing !== undefined && !existing.isFile();
      this.mode = existing?.mode;
      this.target = existing?.isFile() ? realpathSync(path) : path;
      const folder = this.special ? (process.env.TMPDIR ?? process.env.TEMP ?? "/tmp") : dirname(this.target);
      this.temporary = join(folder, `.bingo-judge-${process.pid}-${Math.random().toString(36).slice(2)}`);
      this.spool = openSync(this.temporary, "wx+", 0o600);
      unlinkSync(this.temporary);
    } catch (error) {
      throw fileFailure("write", path, error);
    }
  }

  write(bytes: Uint8Array): void {
    writeAll(this.spool, bytes);
  }

  commit(): void {
    try {
      const descriptor = this.special ? openSync(this.target, "a") : openSync(this.temporary, "wx");
      if (!this.special && this.mode !== undefined) fchmodSync(descriptor, this.mode);
      for (const chunk of readDescriptor(this.spool, 0)) writeAll(descriptor, chunk);
      closeSync(descriptor);
      if (!this.special) renameSync(this.temporary, this.target);
    } catch (error) {
      rmSync(this.temporary, { force: true });
      throw fileFailure("write", this.path, error);
    }
  }

  close(): void {
    closeSync(this.spool);
  }
}
