import {
  closeSync,
  fchmodSync,
  lstatSync,
  mkdirSync,
  openSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  unlinkSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { fileFailure, readDescriptor } from "./files.js";
import { isBrokenPipe, STDOUT, writeAll, writerTo } from "./terminal.js";

/** Where a path leads, even if nothing is there yet: a file's own path, or one of this process's descriptors. */
function destinationOf(path: string): string | number {
  if (path === "-") return STDOUT;
  if (/^\\\\\.\\/.test(path)) return path; // a Windows device
  const real = join(realpathSync.native(dirname(path)), basename(path));
  // /dev/stdout leads on to whatever the shell opened, which must be written as the shell opened it.
  const descriptor = new RegExp(`^/(?:dev|proc/${process.pid})/fd/(\\d+)$`).exec(real)?.[1];
  if (descriptor) return Number(descriptor);
  const isLink = lstatSync(real, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? destinationOf(resolve(dirname(real), readlinkSync(real))) : real;
}

/** So much waits in memory, and the rest on disk. */
const MOST_BYTES_HELD = 2 ** 24;

/** A file, or standard output for `-`, that appears whole or not at all. Until `commit` its bytes have no name, so even a kill leaves nothing. */
export class PendingFile {
  private readonly held: Uint8Array[] = [];
  private length = 0;
  private spool?: number;
  private readonly temporary: string;
  private readonly target: string | number;
  private readonly mode?: number;
  /** A descriptor, device or pipe is written to, never replaced. */
  private readonly special: boolean;

  constructor(private readonly path = "-") {
    try {
      const existing = path === "-" ? undefined : statSync(path, { throwIfNoEntry: false });
      if (existing?.isDirectory() || /[/\\]$/.test(path)) throw Object.assign(new Error(), { code: "EISDIR" });
      this.target = destinationOf(path);
      this.special = typeof this.target === "number" || existing?.isFile() === false;
      this.mode = existing?.mode;
      const folder = this.special ? (process.env.TMPDIR ?? process.env.TEMP ?? "/tmp") : dirname(`${this.target}`);
      this.temporary = join(folder, `.bingo-judge-${process.pid}-${Math.random().toString(36).slice(2)}`);
      // A folder that cannot be written should be known before the work is done.
      if (!this.special) this.openSpool();
    } catch (error) {
      throw fileFailure("write", path, error);
    }
  }

  write(bytes: Uint8Array): void {
    this.length += bytes.length;
    if (this.length <= MOST_BYTES_HELD) this.held.push(Buffer.from(bytes));
    else writeAll(this.spool ?? this.openSpool(), bytes);
  }

  private openSpool(): number {
    this.spool = openSync(this.temporary, "wx+", 0o600);
    unlinkSync(this.temporary);
    return this.spool;
  }

  *chunks(): Generator<Uint8Array, void> {
    yield* this.held;
    if (this.spool !== undefined) yield* readDescriptor(this.spool, 0);
  }

  /** Makes the file appear, with `last` after all that was written. */
  commit(last: string | Uint8Array = ""): void {
    this.write(Buffer.from(last));
    const { target, special, temporary, mode } = this;
    try {
      const descriptor =
        typeof target === "number" ? target : special ? openSync(target, "a") : openSync(temporary, "wx");
      if (!special && mode !== undefined) fchmodSync(descriptor, mode);
      const write = writerTo(descriptor);
      for (const chunk of this.chunks()) write(chunk);
      if (descriptor !== target) closeSync(descriptor);
      if (!special) renameSync(temporary, `${target}`);
    } catch (error) {
      rmSync(temporary, { force: true });
      if (!isBrokenPipe(error)) throw fileFailure("write", this.path, error);
    }
  }

  close(): void {
    if (this.spool !== undefined) closeSync(this.spool);
  }
}

/** For one file of many. It makes the folders above it, and keeps no descriptor open. */
export async function withPendingFile(path: string, job: (file: PendingFile) => Promise<void>): Promise<void> {
  mkdirSync(dirname(path), { recursive: true });
  const file = new PendingFile(path);
  await job(file).finally(() => file.close());
}

/** Renames an earlier output so that it cannot pass for current, and gives its new name. */
export function setAside(path: string): string | undefined {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return undefined;
  renameSync(path, `${path}.stale`);
  return `${path}.stale`;
}
