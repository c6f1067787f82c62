// Lists the files of a zip, with yauzl.
import { callbackify } from "node:util";
import { fromRandomAccessReaderPromise, type Entry as Listed, RandomAccessReader } from "yauzl";
import { fileError, InputError } from "../input/diagnostics.js";
import type { NameDecoder } from "./names.js";
import { type Entry, tooManyFiles } from "./set.js";
import { contentOf, encryptedZip } from "./zip-content.js";
import { nameOf } from "./zip-names.js";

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

/** Bounds the work on any number of zips. It counts the bytes that are really unpacked, whatever a zip claims. */
export class Allowance {
  private used = 0;

  constructor(
    readonly bytes = Number.POSITIVE_INFINITY,
    /** The most entries in one zip, with its folders and the shadow that macOS adds for each file. */
    readonly entries = 40_000,
    /** Called before each small step of work. It throws if the time is up. */
    private readonly checkTime = (): void => {},
  ) {}

  get isSpent(): boolean {
    return this.used > this.bytes;
  }

  get excess(): InputError {
    return fileError("too-large", `the zip unpacks to more than ${this.bytes} bytes, the limit`);
  }

  admit(entries: number): void {
    if (entries > this.entries) throw tooManyFiles(this.entries);
  }

  spend(bytes: number): void {
    this.used += bytes;
    this.check();
  }

  check(): void {
    if (this.isSpent) throw this.excess;
    this.checkTime();
  }
}

/** The names of a zip may hold so many bytes in all, for each entry that is allowed. That bounds their sorting. */
const MEAN_NAME_BYTES = 256;

/** yauzl asks for bytes in the manner of `fs.read`. */
class BytesReader extends RandomAccessReader {
  constructor(private readonly bytes: ZipBytes) {
    super();
  }

  override read = callbackify(async (buffer: Buffer, offset: number, length: number, position: number) => {
    const part = this.bytes.read(position, length);
    buffer.set(part, offset);
    return part.length;
  });
}

/** The files of a zip. Throws `InputError` if it is damaged or too large; an entry that is throws when it is read. */
export async function openZip(
  bytes: ZipBytes,
  allowance = new Allowance(),
  decodeName?: NameDecoder,
): Promise<Entry[]> {
  const entries: Entry[] = [];
  const mostNameBytes = allowance.entries * MEAN_NAME_BYTES;
  let [packedBytes, nameBytes] = [0, 0];
  for await (const { listed, start } of listingOf(bytes, allowance)) {
    allowance.check();
    const named = nameOf(listed, decodeName);
    packedBytes += listed.compressedSize;
    nameBytes += Math.max(listed.fileNameRaw.length, named.name.length);
    // Entries that share their bytes would let a small zip cause any amount of work.
    if (packedBytes > bytes.size) throw damagedZip("its entries overlap");
    if (nameBytes > mostNameBytes)
      throw fileError("too-large", `the names in the zip have more than ${mostNameBytes} bytes in all, the limit`);
    if (named.name.endsWith("/") || named.name === "") continue;
    entries.push({
      ...named,
      ...(isLink(listed) && { barred: "a link, which is not followed" }),
      ...(listed.isEncrypted() && { encrypted: true }),
      bytes: listed.uncompressedSize,
      ...contentOf(bytes, listed, start, allowance),
    });
  }
  return entries;
}

/**
 * The files of a zip that is in memory.
 * @example
 * const { inputs } = readSet(await readZip(readFileSync("tests.zip")));
 */
export const readZip = (bytes: Uint8Array, options: { decodeName?: NameDecoder } = {}): Promise<Entry[]> =>
  openZip(inMemory(bytes), new Allowance(), options.decodeName);

/** What the zip's directory says of each entry, and where its packed bytes start if its own header can be read. */
async function* listingOf(bytes: ZipBytes, allowance: Allowance): AsyncGenerator<{ listed: Listed; start?: number }> {
  try {
    const options = { decodeStrings: false, validateEntrySizes: false, autoClose: false };
    const zip = await fromRandomAccessReaderPromise(new BytesReader(bytes), bytes.size, options);
    allowance.admit(zip.entryCount);
    for await (const listed of zip.eachEntry()) {
      const header = await zip.readLocalFileHeaderPromise(listed, { minimal: true }).catch(() => undefined);
      yield { listed, start: header?.fileDataStart };
    }
  } catch (error) {
    if (error instanceof InputError) throw error;
    const { message } = error as Error;
    throw /strong encryption/i.test(message) ? encryptedZip() : damagedZip(message.split(".")[0]);
  }
}

const damagedZip = (cause: string): InputError =>
  fileError("bad-zip", `the zip is damaged or cut short, or is no zip (${cause}); make or send it again`);

const isLink = ({ externalFileAttributes }: Listed): boolean =>
  ((externalFileAttributes >>> 16) & 0o170000) === 0o120000;
