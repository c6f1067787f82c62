import {
  blankLength,
  CR,
  isAsciiBlank,
  isDigit,
  isTableRule,
  LF,
  MAX_WORD_BYTES,
  SPACE,
  startsCharacter,
  wordEnd,
  wordText,
} from "./characters.js";

// A word's value is its number from 0 to 99, or one of these.
/** A whole number of 100 or more. */
export const LARGE = 100;
/** Anything else between blanks. */
export const WORD = 101;
/** A word over the limit. Scanning stops there. */
export const TOO_LONG = 102;
export const END = 103;

/** How many words are kept, and how many of them lie behind the next to be read. */
const CAPACITY = 2048;
export const HISTORY = 512;

/** Bytes at the end that wait for more, so that no word or character is seen in part. */
const MARGIN = MAX_WORD_BYTES + 12;
/** Bytes kept on each side of a word: enough for the longest word or name, and for an excerpt. */
const CONTEXT = 400;

/** Words are numbered from the start of the file, and kept in a ring. */
export const slot = (index: number): number => index & (CAPACITY - 1);

/** Cuts bytes into words, and notes the value and place of each. */
export class Scanner {
  bytes = new Uint8Array(0);
  length = 0;
  readonly values = new Uint8Array(CAPACITY);
  readonly startsLine = new Uint8Array(CAPACITY);
  readonly offsets = new Int32Array(CAPACITY);
  readonly lines = new Float64Array(CAPACITY);
  readonly columns = new Float64Array(CAPACITY);
  /** The first word that is kept, and the first that is not scanned. */
  oldest = 0;
  end = 0;
  /** From this word on, no blanks have been dropped from `bytes`. */
  intactFrom = 0;
  /** The file ends in a digit, so its last number may be cut short. */
  endsInDigit = false;

  // The first byte that is not scanned.
  private offset = 0;
  private line = 1;
  private column = 1;
  private onNewLine = true;
  private finished = false;

  append(chunk: Uint8Array): void {
    if (this.length + chunk.length > this.bytes.length) {
      this.dropUnneededBytes();
      const needed = this.length + chunk.length;
      if (needed > this.bytes.length) {
        const larger = new Uint8Array(needed + (needed >> 1) + 2 * MARGIN);
        larger.set(this.bytes.subarray(0, this.length));
        this.bytes = larger;
      }
    }
    this.bytes.set(chunk, this.length);
    this.length += chunk.length;
  }

  finish(): void {
    if (this.finished) return;
    this.endsInDigit = isDigit(this.bytes[this.length - 1]);
    this.append(new Uint8Array(MARGIN + 1).fill(LF));
    this.finished = true;
  }

  /** Scans `most` words from word `next`, the next to be read, or as many as the ring and the bytes allow. */
  scan(next: number, most = CAPACITY): void {
    this.oldest = Math.max(this.oldest, next - HISTORY);
    const full = Math.min(this.oldest + CAPACITY, next + most);
    const { bytes } = this;
    while (this.end < full && this.offset < this.length - MARGIN) {
      const { offset } = this;
      const byte = bytes[offset];
      if (byte === SPACE) {
        this.advance(1);
      } else if (byte === LF || byte === CR) {
        this.startLine(offset + (byte === CR && bytes[offset + 1] === LF ? 2 : 1), this.line + 1);
      } else if (isDigit(byte) && isAsciiBlank(bytes[offset + 1])) {
        this.addNumber(byte - 0x30, 1);
      } else if (isDigit(byte) && isDigit(bytes[offset + 1]) && isAsciiBlank(bytes[offset + 2])) {
        this.addNumber((byte - 0x30) * 10 + bytes[offset + 1] - 0x30, 2);
      } else {
        this.scanOther();
      }
    }
    if (this.finished && this.end < full) this.addEnds(full);
  }

  /** Forgets every word, and goes on from the start of a line. `next` is the index of the first word there. */
  restart(next: number, offset: number, line: number): void {
    this.oldest = this.end = next;
    this.startLine(offset, line);
  }

  private startLine(offset: number, line: number): void {
    this.offset = offset;
    this.line = line;
    this.column = 1;
    this.onNewLine = true;
  }

  private advance(bytes: number, characters = bytes): void {
    this.offset += bytes;
    this.column += characters;
  }

  private add(value: number): void {
    const at = slot(this.end++);
    this.values[at] = value;
    this.startsLine[at] = this.onNewLine ? 1 : 0;
    this.offsets[at] = this.offset;
    this.lines[at] = this.line;
    this.columns[at] = this.column;
    this.onNewLine = false;
  }

  /** Takes the usual blank after the number too. */
  private addNumber(value: number, digits: number): void {
    this.add(value);
    const after = this.bytes[this.offset + digits];
    if (after === LF) this.startLine(this.offset + digits + 1, this.line + 1);
    else this.advance(after === SPACE ? digits + 1 : digits);
  }

  /** Takes any blank or word. */
  private scanOther(): void {
    const { bytes, offset } = this;
    const blank = blankLength(bytes, offset);
    const end = blank > 0 ? offset + blank : wordEnd(bytes, offset);
    if (end - offset > MAX_WORD_BYTES) {
      this.add(TOO_LONG);
      this.finished = true;
      this.offset = this.length;
      return;
    }
    if (blank === 0 && !isTableRule(bytes, offset, end)) this.add(valueOfWord(bytes, offset, end));
    this.advance(end - offset, this.characters(offset, end));
  }

  private characters(from: number, to: number): number {
    let count = 0;
    for (let at = from; at < to; at++) if (startsCharacter(this.bytes, at)) count++;
    return count;
  }

  /** Fills the ring with END, placed just after the last word, so that no reading needs a bounds check. */
  private addEnds(full: number): void {
    const last = slot(this.end - 1);
    const [from, line, column] =
      this.end === 0 ? [0, 1, 1] : [this.offsets[last], this.lines[last], this.columns[last]];
    const to = this.end === 0 || this.values[last] === END ? from : wordEnd(this.bytes, from);
    const endColumn = column + this.characters(from, to);
    while (this.end < full) {
      const run = [slot(this.end), Math.min(slot(this.end) + full - this.end, CAPACITY)];
      this.values.fill(END, ...run);
      this.startsLine.fill(1, ...run);
      this.offsets.fill(to, ...run);
      this.lines.fill(line, ...run);
      this.columns.fill(endColumn, ...run);
      this.end += run[1] - run[0];
    }
    this.offset = this.length;
  }

  /** Keeps the bytes around the kept words and those not yet scanned. So a long run of blanks loses its middle. */
  private dropUnneededBytes(): void {
    let run = { from: 0, to: 0 };
    let kept = 0;
    const keepRun = (): void => {
      this.bytes.copyWithin(kept, run.from, run.to);
      kept += run.to - run.from;
    };
    for (let index = this.oldest; index <= this.end; index++) {
      const isWord = index < this.end;
      const start = isWord ? this.offsets[slot(index)] : this.offset;
      if (start - CONTEXT > run.to) {
        keepRun();
        run = { from: start - CONTEXT, to: 0 };
        this.intactFrom = Math.max(this.intactFrom, index);
      }
      run.to = isWord ? Math.min(start + CONTEXT, this.length) : this.length;
      if (isWord) this.offsets[slot(index)] = kept + start - run.from;
      else this.offset = kept + start - run.from;
    }
    keepRun();
    this.length = kept;
  }
}

function valueOfWord(bytes: Uint8Array, start: number, end: number): number {
  let value = 0;
  for (let at = start; at < end; at++) {
    // A spreadsheet may save 12 as 12.0.
    if (!isDigit(bytes[at]))
      return at > start && bytes[at] === 0x2e && /^\.0+$/.test(wordText(bytes, at, end)) ? value : WORD;
    value = Math.min(value * 10 + bytes[at] - 0x30, LARGE);
  }
  return value;
}
