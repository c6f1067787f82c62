import { fileError } from "./diagnostics.js";
import { encode } from "./text.js";

export type Encoding = "utf-8" | "utf-8 with a byte-order mark" | "utf-16le" | "utf-16be";

/** How many bytes are looked at to tell the encoding. */
const HEAD = 512;
const NOTHING = new Uint8Array(0);

const SIGNATURES = [
  ["\x1f\x8b", "a gzip file; unpack it first"],
  ["PK\x03\x04", "a zip file (as .docx and .xlsx are); unpack it, or save it as plain text"],
  ["%PDF-", "a PDF; copy its text into a plain text file"],
  ["{\\rtf", "rich text (RTF), as TextEdit and WordPad save it; save it as plain text"],
  ["\xd0\xcf\x11\xe0", "a Word or Excel file; save it as plain text"],
  ...["\x7fELF", "MZ\x90\0", "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe"].map((start) => [start, "a compiled program"]),
];

/** What a file is, if its first bytes show a well-known kind that is not plain text. */
export function knownKind(bytes: Uint8Array): string | undefined {
  const head = String.fromCharCode(...bytes.subarray(0, 8));
  return SIGNATURES.find(([signature]) => head.startsWith(signature))?.[1];
}

/** Passes bytes through, less any byte-order mark; turns UTF-16 into UTF-8; refuses what is not text. */
export class Transcoder {
  encoding?: Encoding;
  private head: Uint8Array = NOTHING;
  private utf16?: InstanceType<typeof TextDecoder>;

  push(chunk: Uint8Array, last = false): Uint8Array {
    if (this.encoding) return this.utf16 ? encode(this.utf16.decode(chunk, { stream: !last })) : chunk;
    const bytes = Buffer.concat([this.head, chunk]);
    this.head = bytes.length < HEAD && !last ? bytes : NOTHING;
    if (this.head === bytes) return NOTHING;

    const kind = knownKind(bytes);
    if (kind) throw fileError("not-text", `this is not text but ${kind}`);
    this.encoding = encodingOf(bytes.toString("latin1", 0, HEAD));
    if (this.encoding.startsWith("utf-16")) this.utf16 = new TextDecoder(this.encoding);
    return this.push(bytes.subarray(this.encoding === "utf-8 with a byte-order mark" ? 3 : 0), last);
  }

  end(): Uint8Array {
    return this.push(NOTHING, true);
  }
}

function encodingOf(head: string): Encoding {
  if (head.startsWith("\xff\xfe") && !head.startsWith("\0\0", 2)) return "utf-16le";
  if (head.startsWith("\xfe\xff")) return "utf-16be";
  if (!head.includes("\0")) return head.startsWith("\xef\xbb\xbf") ? "utf-8 with a byte-order mark" : "utf-8";

  // Plain text to which UTF-16 was added. The reader finds the place.
  if (/^[^\0]{3}/.test(head) && /\n(\xff\xfe)?([^\0]\0){4}/.test(head)) return "utf-8";

  // Without a mark, UTF-16 shows in its ASCII characters: every other byte is zero.
  const units: string[] = head.match(/../gs) ?? [];
  const mostly = (zero: number): boolean =>
    !units.includes("\0\0") && units.filter((unit) => unit[zero] === "\0").length > units.length * 0.75;
  if (mostly(1)) return "utf-16le";
  if (mostly(0)) return "utf-16be";
  throw fileError("not-text", "this is not text: it holds zero bytes; save it as UTF-8");
}
