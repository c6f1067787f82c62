import { blankLength, breaksLine, CR, isAsciiBlank, isDigit, isLineEnd, LF, SPACE, wordEnd } from "./characters.js";
import { FIRST, LARGE, MAX_WORD_BYTES, OFFSET_SHIFT, TOO_LONG, VALUE, WORD } from "./tokens.js";

/** The most new bytes that one scan takes. With its tokens, a block this size stays in the processor's cache. */
export const BLOCK = 1 << 16;
/** Bytes at the end that a scan may leave for the next, so that no word or character is seen in part. */
export const MARGIN = MAX_WORD_BYTES + 8;

// Byte classes, four bits each. 0 to 9 are the digits.
const BLANK = 10;
const RETURN = 11;
const FEED = 12;
const OTHER = 13;

function classOf(byte: number): number {
  if (isDigit(byte)) return byte - 0x30;
  if (isLineEnd(byte)) return byte === CR ? RETURN : FEED;
  return isAsciiBlank(byte) ? BLANK : OTHER;
}

/** Two bytes, read as a little-endian 16-bit number, to their two classes. */
const PAIR_CLASSES = new Uint8Array(1 << 16);
{
  const classes = new Uint8Array(256).map((_, byte) => classOf(byte));
  const rows: Uint8Array[] = [];
  classes.forEach((second, byte) => {
    rows[second] ??= classes.map((first) => (first << 4) | second);
    PAIR_CLASSES.set(rows[second], byte << 8);
  });
}

// A step says what the last two of four bytes mean, given the two before. Its low ten bits are laid out as a token's:
// the number that ends here, FIRST if a line ends after it, and where among the four bytes the number began.
const TOKEN_BITS = VALUE | (3 << OFFSET_SHIFT);
const EMIT_SHIFT = 10;
const KNOWN = 1 << 11;
const LINES_SHIFT = 12;
const UNUSUAL = -1;

/** The classes of four bytes to a step. Entries are worked out on first use, which keeps start-up short. */
const STEPS = new Int16Array(1 << 16);

function learnStep(history: number): number {
  let step = KNOWN;
  let digits = 0;
  let value = 0;
  for (let i = 0, previous = BLANK; i < 4; i++) {
    const kind = (history >> (12 - 4 * i)) & 15;
    if (kind === OTHER || (kind < BLANK && digits === 2)) return UNUSUAL;
    if (i >= 2 && kind >= BLANK && digits > 0) step |= (1 << EMIT_SHIFT) | ((i - digits) << OFFSET_SHIFT) | value;
    if (i >= 2 && (kind === RETURN || (kind === FEED && previous !== RETURN)))
      step = (step | FIRST) + (1 << LINES_SHIFT);
    value = kind < BLANK ? value * 10 + kind : 0;
    digits = kind < BLANK ? digits + 1 : 0;
    previous = kind;
  }
  return step;
}

// Every scan copies through these arrays. V8 compiles a constant array's address and length into the loop,
// which saves a third of its time and far more than the copies cost.
const block = new Uint8Array(BLOCK + 4 * MARGIN);
const pairs = new Uint16Array(block.buffer);
const found = new Int32Array(pairs.length + 1);

/** Turns bytes into tokens. Numbers of one or two digits take the tight loop; all else goes a word at a time. */
export class Scanner {
  /** The offset of the first byte not yet scanned, and the line that it is on. */
  offset = 0;
  line = 1;
  /** A word was too long, so nothing after it is scanned. */
  stopped = false;
  private first = FIRST;
  private count = 0;

  /** Scans on, to within MARGIN bytes of `length`. The tokens are valid until any scanner's next scan. */
  scan(bytes: Uint8Array, length: number): Int32Array {
    const base = this.offset;
    block.set(bytes.subarray(base, length));
    this.count = 0;
    while (this.offset < length - MARGIN && !this.stopped) {
      // The tight loop starts with no history, so it must not start inside a CRLF.
      if (bytes[this.offset] !== LF || breaksLine(bytes, this.offset)) this.scanNumbers(base, length - MARGIN);
      this.scanOther(bytes);
    }
    return found.subarray(0, this.count);
  }

  /** The tight loop: two bytes a turn, two table look-ups, and no branch that depends on the data. */
  private scanNumbers(base: number, limit: number): void {
    const from = this.offset - base;
    if (from & 1) block[from - 1] = SPACE;
    const end = (limit - base) >> 1;
    let { count, first, line } = this;
    let history = (BLANK << 4) | BLANK;
    let pair = from >> 1;
    let origin = (base + 2 * pair - 2) << OFFSET_SHIFT;
    for (; pair < end; pair++) {
      history = ((history << 8) | PAIR_CLASSES[pairs[pair]]) & 0xffff;
      let step = STEPS[history];
      if (step <= 0) {
        if (step === 0) STEPS[history] = learnStep(history);
        step = STEPS[history];
        if (step < 0) break;
      }
      // A token is written every turn, and kept only if the count moves on.
      const emit = (step >> EMIT_SHIFT) & 1;
      found[count] = (origin + (step & TOKEN_BITS)) | first;
      count = (count + emit) | 0;
      first = (first & (emit - 1)) | (step & FIRST);
      line += step >> LINES_SHIFT;
      origin = (origin + (2 << OFFSET_SHIFT)) | 0;
    }
    let stop = Math.max(from, 2 * pair);
    while (stop > from && isDigit(block[stop - 1])) stop--;
    this.offset = base + stop;
    this.count = count;
    this.first = first;
    this.line = line;
  }

  /** Takes one blank or one word. */
  private scanOther(bytes: Uint8Array): void {
    const start = this.offset;
    const blank = blankLength(bytes, start);
    if (blank > 0) {
      if (breaksLine(bytes, start)) {
        this.line++;
        this.first = FIRST;
      }
      this.offset += blank;
      return;
    }
    this.offset = wordEnd(bytes, start);
    this.stopped = this.offset - start > MAX_WORD_BYTES;
    const value = this.stopped ? TOO_LONG : valueOfWord(bytes, start, this.offset);
    found[this.count++] = (start << OFFSET_SHIFT) | this.first | value;
    this.first = 0;
  }
}

function valueOfWord(bytes: Uint8Array, start: number, end: number): number {
  let value = 0;
  for (let at = start; at < end; at++) {
    if (!isDigit(bytes[at])) return WORD;
    value = Math.min(value * 10 + bytes[at] - 0x30, LARGE);
  }
  return value;
}
