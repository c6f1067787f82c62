// Files are UTF-8, or UTF-16 with a byte-order mark. All but `Transcoder` also runs in a browser.
import { getBOMEncoding, legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { fileError } from "./diagnostics.js";
import { encode } from "./text.js";

/** How many bytes show whether a file is text: enough for a binary file to have a zero among them. */
const HEAD = 512;
const NOTHING = new Uint8Array(0);
const UTF8_MARK_BYTES = 3;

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
  const head = headOf(bytes);
  return SIGNATURES.find(([signature]) => head.startsWith(signature))?.[1];
}

/** The text of a whole file, less any byte-order mark. Bytes that cannot be decoded become U+FFFD. */
export const decodeFile = (bytes: Uint8Array): string => legacyHookDecode(bytes);

/** For a file that comes in chunks: drops a byte-order mark, turns UTF-16 into UTF-8, and refuses what is not text. */
export class Transcoder {
  /** The encoding that the file's byte-order mark names, or null if it has none. Unknown until the head is read. */
  mark?: "utf-8" | "utf-16le" | "utf-16be" | null;
  private head: Uint8Array = NOTHING;
  private utf16?: InstanceType<typeof TextDecoder>;

  get isUtf16(): boolean {
    return this.utf16 !== undefined;
  }

  push(chunk: Uint8Array, last = false): Uint8Array {
    if (this.utf16) return encode(this.utf16.decode(chunk, { stream: !last }));
    if (this.mark !== undefined) return chunk;
    this.head = Buffer.concat([this.head, chunk]);
    if (this.head.length < HEAD && !last) return NOTHING;

    const kind = knownKind(this.head);
    if (kind) throw fileError("not-text", `this is not text but ${kind}`);
    this.mark = getBOMEncoding(this.head);
    if (this.mark?.startsWith("utf-16")) this.utf16 = new TextDecoder(this.mark);
    const text = this.push(this.head.subarray(this.mark === "utf-8" ? UTF8_MARK_BYTES : 0), last);
    // A zero byte further down is reported at its own line.
    if (/^[^\n]*\0/.test(headOf(text))) throw fileError("not-text", ZERO_BYTES);
    return text;
  }

  end(): Uint8Array {
    return this.push(NOTHING, true);
  }
}

const ZERO_BYTES = "this is not text: it holds zero bytes, as UTF-32 and unmarked UTF-16 do; save it as UTF-8";

const headOf = (bytes: Uint8Array): string => String.fromCharCode(...bytes.subarray(0, HEAD));
