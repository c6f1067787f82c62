import { randomUUID } from "node:crypto";
import { closeSync, ftruncateSync, openSync, unlinkSync, writeSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { ZipBytes } from "../sets/zip.js";
import { readAt } from "../sets/zip-file.js";
import { BLOCK } from "../solve/solver.js";

/** Bytes that wait on disk. Lambda keeps its disk after a timeout, so the file loses its name at once. */
export class ScratchFile implements ZipBytes {
  size = 0;
  private opened?: number;

  constructor() {
    const path = join(tmpdir(), `bingo-judge-${randomUUID()}`);
    this.opened = openSync(path, "wx+", 0o600);
    unlinkSync(path);
  }

  /** Work that outlives a failed upload must stop, as the descriptor may by then be another file's. */
  private get descriptor(): number {
    if (this.opened === undefined) throw new Error("the scratch file is closed");
    return this.opened;
  }

  append(bytes: Uint8Array): void {
    for (let done = 0; done < bytes.length; ) {
      done += writeSync(this.descriptor, bytes, done, bytes.length - done, this.size + done);
    }
    this.size += bytes.length;
  }

  read(position: number, length: number): Uint8Array {
    return readAt(this.descriptor, position, length);
  }

  *blocks(): Generator<Uint8Array> {
    for (let at = 0; at < this.size; at += BLOCK) yield this.read(at, Math.min(BLOCK, this.size - at));
  }

  clear(): void {
    ftruncateSync(this.descriptor);
    this.size = 0;
  }

  [Symbol.dispose](): void {
    closeSync(this.descriptor);
    this.opened = undefined;
  }
}
