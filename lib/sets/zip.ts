// Reads zips. yauzl finds the entries, and fflate unpacks them, as it can without waiting, like a plain file's reader.
import { isUtf8 } from "node:buffer";
import { crc32 } from "node:zlib";
// The build for Node differs only in starting threads, which nothing here needs.
import { Inflate } from "fflate/browser";
import { fromRandomAccessReaderPromise, getFileNameLowLevel, type Entry as Listed, RandomAccessReader } from "yauzl";
import { fileError, InputError } from "../input/diagnostics.js";
import { type Entry, tooManyFiles } from "./set.js";

/** Bytes that can be read in any order. `read` gives fewer than `length` only at the end. */
export interface ZipBytes {
  size: number;
  read(position: number, length: number): Uint8Array;
}

export const inMemory = (bytes: Uint8Array): ZipBytes => ({
  size: bytes.length,
  read: (position, length) => bytes.subarray(position, position + length),
});

export const isZip = (head: Uint8Array): boolean =>
  head[0] === 0x50 && head[1] === 0x4b && head[2] < 9 && head[3] === head[2] + 1;

/** Counts the bytes that are really unpacked, from any number of zips. */
export class Allowance {
  private used = 0;

  constructor(
    readonly bytes = Number.POSITIVE_INFINITY,
    /** The most entries in one zip, with its folders and the shadow that macOS adds for each file. */
    readonly entries = 40_000,
  ) {}

  get isSpent(): boolean {
    return this.used > this.bytes;
  }

  get excess(): InputError {
    return fileError("too-large", `the zip unpacks to more than ${this.bytes} bytes, the limit`);
  }

  spend(bytes: number): void {
    this.used += bytes;
    if (this.isSpent) throw this.excess;
  }
}

const badZip = (message: string): InputError => fileError("bad-zip", message);
const [STORED, DEFLATED] = [0, 8];
/** Packed bytes unpack to a thousand times as many at most, which bounds a chunk. */
const PACKED_CHUNK = 1 << 14;

class Reader extends RandomAccessReader {
  constructor(private readonly bytes: ZipBytes) {
    super();
  }

  override read(
    buffer: Buffer,
    offset: number,
    length: number,
    position: number,
    done: (error: Error | null, read?: number) => void,
  ): void {
    const part = this.bytes.read(position, length);
    buffer.set(part, offset);
    queueMicrotask(() => done(null, part.length));
  }
}

/** The files of a zip. Throws `InputError` if it is damaged or too large; an entry that is throws when it is read. */
export async function openZip(bytes: ZipBytes, allowance = new Allowance()): Promise<Entry[]> {
  const entries: Entry[] = [];
  try {
    const options = { decodeStrings: false, validateEntrySizes: false, autoClose: false };
    const zip = await fromRandomAccessReaderPromise(new Reader(bytes), bytes.size, options);
    if (zip.entryCount > allowance.entries) throw tooManyFiles(allowance.entries / 4);
    let packed = 0;
    for await (const listed of zip.eachEntry()) {
      const name = nameOf(listed);
      packed += listed.compressedSize;
      if (packed > bytes.size) throw new Error("its entries overlap");
      if (name.endsWith("/") || name === "") continue;
      const start = await zip.readLocalFileHeaderPromise(listed, { minimal: true }).then(
        ({ fileDataStart }) => fileDataStart,
        () => undefined,
      );
      entries.push({
        name,
        bytes: listed.uncompressedSize,
        barred: whyBarred(name, listed),
        ...contentOf(bytes, listed, start, allowance),
      });
    }
  } catch (error) {
    if (error instanceof InputError) throw error;
    const { message } = error as Error;
    throw badZip(
      /strong encryption/i.test(message)
        ? ENCRYPTED
        : `the zip is damaged or cut short (${message.split(".")[0]}); make or send it again`,
    );
  }
  return entries;
}

/** The files of a zip that is in memory. */
export const readZip = (bytes: Uint8Array): Promise<Entry[]> => openZip(inMemory(bytes));

const ENCRYPTED = "the zip is encrypted; make it again without a password";

/** macOS and Info-ZIP write UTF-8 without saying so, Explorer writes a DOS code page, and PowerShell backslashes. */
function nameOf({ fileNameRaw, generalPurposeBitFlag, extraFields }: Listed): string {
  const flags = generalPurposeBitFlag | (isUtf8(fileNameRaw) ? 0x800 : 0);
  return getFileNameLowLevel(flags, fileNameRaw, extraFields, false).replace(/^(\.\/)+/, "");
}

function whyBarred(name: string, { externalFileAttributes }: Listed): string | undefined {
  if (((externalFileAttributes >>> 16) & 0o170000) === 0o120000) return "a link, which is not followed";
  const isUnsafe = /^[a-z]:/i.test(name) || name.includes("\0") || name.split("/").some((part) => /^[. ]*$/.test(part));
  return isUnsafe ? "its name leads outside the folder" : undefined;
}

function contentOf(
  bytes: ZipBytes,
  listed: Listed,
  start: number | undefined,
  allowance: Allowance,
): Pick<Entry, "content" | "verify"> {
  const { compressionMethod: method, compressedSize } = listed;
  const damaged = (): InputError => badZip("this file of the zip is damaged; make or send the zip again");
  let counted = 0;
  let isSound = false;

  function* unpacked(from: number): Generator<Uint8Array> {
    const ready: Uint8Array[] = [];
    const inflate = method === DEFLATED && new Inflate((chunk) => ready.push(chunk));
    for (let done = 0; done < compressedSize; done += PACKED_CHUNK) {
      const chunk = bytes.read(from + done, Math.min(PACKED_CHUNK, compressedSize - done));
      try {
        if (inflate) inflate.push(chunk, done + PACKED_CHUNK >= compressedSize);
        else ready.push(chunk);
      } catch {
        throw damaged();
      }
      yield* ready.splice(0);
    }
  }

  function* checked(): Generator<Uint8Array> {
    if (listed.isEncrypted()) throw badZip(ENCRYPTED);
    if (method !== STORED && method !== DEFLATED) {
      throw badZip(`the zip packs this file by method ${method}, which is not known here; make it again with Deflate`);
    }
    if (start === undefined) throw damaged();
    let [length, checksum] = [0, 0];
    for (const chunk of unpacked(start)) {
      length += chunk.length;
      // A second reading of the same bytes is not counted again.
      allowance.spend(Math.max(length - counted, 0));
      counted = Math.max(counted, length);
      if (chunk.length > 0) checksum = crc32(chunk, checksum);
      yield chunk;
    }
    if (length !== listed.uncompressedSize || checksum !== listed.crc32) throw damaged();
    isSound = true;
  }

  return {
    content: { [Symbol.iterator]: checked },
    verify() {
      if (!isSound) for (const _ of checked());
    },
  };
}
