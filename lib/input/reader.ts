import { LF, wordEnd } from "./characters.js";
import { type ErrorCode, InputError, MAX_LISTED, type Problem, type Warning, type WarningCode } from "./problems.js";
import { BLOCK, MARGIN, Scanner } from "./scanner.js";
import { decode, quote } from "./text.js";
import { END, FIRST, MAX_WORD_BYTES, OFFSET_SHIFT, TOO_LONG, VALUE } from "./tokens.js";
import { Window } from "./window.js";

/** How many tokens a format may look at once the reader is `ready`. It also bounds format detection. */
export const LOOKAHEAD = 1024;

const PADDING = new Uint8Array(MARGIN + 1).fill(LF);

/**
 * A queue of tokens, and what is known of their places. Formats wait until it is `ready`, take a whole case
 * by index, and move `at` past it. Indexes hold until the format next waits.
 */
export class Reader {
  tokens = new Int32Array(0);
  /** The index of the next token, and of the first not yet scanned. */
  at = 0;
  end = 0;
  /** The case being read, for messages. */
  case = 1;
  readonly warnings: Warning[] = [];
  warningCount = 0;
  readonly window = new Window();
  private readonly scanner = new Scanner();

  constructor(private readonly withExcerpts = false) {}

  get ready(): boolean {
    return this.end - this.at >= LOOKAHEAD;
  }

  /** Adds at most BLOCK bytes. */
  push(chunk: Uint8Array): void {
    const { window, scanner } = this;
    if (window.length > BLOCK) {
      this.tokens.copyWithin(0, this.at, this.end);
      this.end -= this.at;
      this.at = 0;
      scanner.offset = window.compact(this.tokens.subarray(0, this.end), scanner.offset);
    }
    window.append(chunk);
    this.enqueue(scanner.scan(window.bytes, window.length));
    window.anchor(scanner.offset, scanner.line);
    if (scanner.stopped) this.close();
  }

  finish(): void {
    this.push(PADDING);
    this.close();
  }

  value(index: number): number {
    return this.tokens[index] & VALUE;
  }

  values(from: number, to: number): Uint8Array {
    const values = new Uint8Array(to - from);
    for (let index = from; index < to; index++) values[index - from] = this.value(index);
    return values;
  }

  /** Records that a word, such as `B10`, stands for a number. */
  setValue(index: number, value: number): void {
    this.tokens[index] = (this.tokens[index] & ~VALUE) | value;
  }

  startsLine(index: number): boolean {
    return (this.tokens[index] & FIRST) !== 0;
  }

  /** The number of tokens from `index` to the end of its line, counted up to `limit`. */
  lineLength(index: number, limit = 100): number {
    if (this.value(index) === END) return 0;
    let length = 1;
    while (length < limit && !this.startsLine(index + length)) length++;
    return length;
  }

  startOf(index: number): number {
    return this.tokens[index] >> OFFSET_SHIFT;
  }

  endOf(index: number): number {
    return wordEnd(this.window.bytes, this.startOf(index));
  }

  text(index: number): string {
    return decode(this.window.bytes.subarray(this.startOf(index), this.endOf(index)));
  }

  /** The message is a function because past the first hundred, warnings are only counted. */
  warn(code: WarningCode, index: number, message: () => string): void {
    if (this.warningCount++ < MAX_LISTED) this.warnings.push(this.problem(code, index, message()));
  }

  error(code: ErrorCode, index: number, message: string): InputError {
    return new InputError(this.problem(code, index, message));
  }

  refuseIfTooLong(index: number): void {
    if (this.value(index) !== TOO_LONG) return;
    const message = `${quote(this.text(index))} runs on for more than ${MAX_WORD_BYTES} bytes, the limit for a word`;
    throw this.error("word-too-long", index, message);
  }

  private problem<Code extends string>(code: Code, index: number, message: string): Problem<Code> {
    const offset = this.startOf(index);
    const problem = { code, case: this.case, ...this.window.place(offset), message };
    return this.withExcerpts ? { ...problem, excerpt: this.window.excerpt(offset) } : problem;
  }

  private enqueue(tokens: Int32Array): void {
    if (this.end + tokens.length > this.tokens.length) {
      const larger = new Int32Array(Math.max(2 * this.tokens.length, this.end + tokens.length));
      larger.set(this.tokens);
      this.tokens = larger;
    }
    this.tokens.set(tokens, this.end);
    this.end += tokens.length;
  }

  /** Fills the lookahead with END, placed just after the last word, so that formats need no bounds checks. */
  private close(): void {
    const offset = this.end > 0 ? this.endOf(this.end - 1) : 0;
    this.enqueue(new Int32Array(LOOKAHEAD).fill((offset << OFFSET_SHIFT) | FIRST | END));
  }
}
