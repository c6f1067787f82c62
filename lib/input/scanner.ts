import { blankLength, breaksLine, isDigit, LF, SPACE, wordEnd } from "./characters.js";
import { NO_HISTORY, pairClasses, stepFor } from "./steps.js";
import {
  EMIT_SHIFT,
  FIRST,
  LARGE,
  LINES_SHIFT,
  MAX_WORD_BYTES,
  OFFSET_SHIFT,
  STEP_TOKEN,
  TOO_LONG,
  WORD,
} from "./tokens.js";

/** The most new bytes that one scan takes. With its tokens, a block this size stays in the processor's cache. */
export const BLOCK = 1 << 16;
/** Bytes at the end that a scan may leave for the next, so that no word or character is seen in part. */
export const MARGIN = MAX_WORD_BYTES + 12;

/** Where a scan stands. `count` is the number of tokens found, and `first` the flag that the next one gets. */
interface Progress {
  offset: number;
  line: number;
  count: number;
  first: number;
}

/**
 * Every scan copies through these arrays. V8 compiles the address and length of a constant array into the loop,
 * which halves its time. They are made in a function because a bundler turns a top-level const into a var.
 */
const { block, found, scanNumbers } = (() => {
  const block = new Uint8Array(BLOCK + 4 * MARGIN);
  const pairs = new Uint16Array(block.buffer);
  const found = new Int32Array(pairs.length + 1);
  const classes = pairClasses();
  // Filled on first use, which keeps start-up short.
  const steps = new Int16Array(1 << 16);

  /** The tight loop: two bytes a turn, two table look-ups, and no branch that depends on the data. */
  function scanNumbers(progress: Progress, base: number, limit: number): void {
    const from = progress.offset - base;
    if (from & 1) block[from - 1] = SPACE;
    const end = (limit - base) >> 1;
    let count = progress.count | 0;
    let first = progress.first | 0;
    let lines = 0;
    let history = NO_HISTORY | 0;
    let pair = from >> 1;
    const origin = (base - 2) << OFFSET_SHIFT;
    for (; pair < end; pair++) {
      history = ((history << 8) | classes[pairs[pair]]) & 0xffff;
      const step = steps[history];
      if (step <= 0) break;
      // A token is written every turn, and kept only if the count moves on.
      const emit = (step >> EMIT_SHIFT) & 1;
      found[count] = (origin + (pair << (OFFSET_SHIFT + 1)) + (step & STEP_TOKEN)) | first;
      count = (count + emit) | 0;
      first = (first & (emit - 1)) | (step & FIRST);
      lines = (lines + (step >> LINES_SHIFT)) | 0;
    }
    if (steps[history] === 0) steps[history] = stepFor(history);

    let stop = Math.max(from, 2 * pair);
    while (stop > from && isDigit(block[stop - 1])) stop--;
    progress.offset = base + stop;
    progress.line += lines;
    progress.count = count;
    progress.first = first;
  }

  return { block, found, scanNumbers };
})();

/** Turns bytes into tokens. Numbers of one or two digits take the tight loop; all else goes a word at a time. */
export class Scanner implements Progress {
  /** The offset of the first byte not yet scanned, and the line that it is on. */
  offset = 0;
  line = 1;
  /** A word was too long, so nothing after it is scanned. */
  stopped = false;
  first = FIRST;
  count = 0;

  /** Scans on, to within MARGIN bytes of `length`. The tokens are valid until any scanner's next scan. */
  scan(bytes: Uint8Array, length: number): Int32Array {
    const base = this.offset;
    block.set(bytes.subarray(base, length));
    this.count = 0;
    while (this.offset < length - MARGIN && !this.stopped) {
      // The tight loop starts with no history, so it must not start inside a CRLF.
      if (bytes[this.offset] !== LF || breaksLine(bytes, this.offset)) scanNumbers(this, base, length - MARGIN);
      this.scanOther(bytes);
    }
    return found.subarray(0, this.count);
  }

  /** Takes one blank, one word, or one of each. */
  private scanOther(bytes: Uint8Array): void {
    if (breaksLine(bytes, this.offset)) {
      this.line++;
      this.first = FIRST;
    }
    this.offset += blankLength(bytes, this.offset);
    const start = this.offset;
    if (blankLength(bytes, start) > 0) return;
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
