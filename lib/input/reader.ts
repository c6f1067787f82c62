import type { Case } from "../engine/rules.js";
import { excerptAt, MAX_WORD_BYTES, wordEnd, wordText } from "./characters.js";
import {
  type Diagnostic,
  type ErrorCode,
  InputError,
  MAX_LISTED,
  type Warning,
  type WarningCode,
} from "./diagnostics.js";
import { END, Scanner, slot, TOO_LONG } from "./scanner.js";
import { quote } from "./text.js";

/** How many words lie ahead whenever a case begins. It also bounds format detection. */
export const LOOKAHEAD = 1024;

/** Reading that may have to pause until more bytes come. Run it with `yield*`. */
export type Reading<Result = void> = Generator<void, Result>;

/** Keeps cases for the judge. Plain solving has none, and pays nothing for it. */
export interface Recorder {
  /** Counts from 1. */
  wants(number: number): boolean;
  add(game: Case): void;
}

export interface Shortcut {
  /** It is of no use until this many cases have been read. */
  from: number;
  /** Answers whole cases, `most` at most, straight from bytes that begin a line. It may answer none. */
  take(bytes: Uint8Array, most: number, casesRead: number): { cases: number; bytes: number; lines: number } | undefined;
}

export interface ReaderOptions {
  excerpts?: boolean;
  recorder?: Recorder;
  /** Take no shortcut. */
  plain?: boolean;
  /** Hears of the first word of each case, and of the word that each warning is about. */
  watcher?: { began(index: number): void; warned(code: WarningCode, index: number): void };
}

/** The words of a file, by index. A format looks at those from `at` on, and moves `at` past what it has read. */
export class Reader {
  at = 0;
  /** How many cases have been begun, where the last two began, and how many took the shortcut. */
  cases = 0;
  caseStart = 0;
  previousStart = 0;
  casesCutShort = 0;
  shortcut?: Shortcut;
  readonly warnings: Warning[] = [];
  warningCount = 0;
  readonly scanner = new Scanner();
  /** The bytes were turned into UTF-8 from UTF-16. */
  isUtf16 = false;
  private lastError?: { error: InputError; index: number };
  /** What a case is called, and how many the file says that it has. */
  noun = "case";
  total?: number;

  constructor(private readonly options: ReaderOptions = {}) {}

  /** The case being read; before the first or after the last, the nearest one. */
  get case(): number {
    return Math.max(this.cases, 1);
  }

  /** The case that holds a word of the last two. */
  caseAt(index: number): number {
    return index < this.caseStart ? Math.max(this.cases - 1, 1) : this.case;
  }

  /** Such as "game 2 of 5". */
  label(number = this.case): string {
    return `${this.noun} ${number}${this.total === undefined ? "" : ` of ${this.total}`}`;
  }

  /** Says how many cases are to come, and what one is called. */
  expect(total: number, noun: string): void {
    this.total = total;
    this.noun = noun;
  }

  /** Begins the next case, and tells whether there is one: by the count if one is expected, or else by `isCase`. */
  *nextCase(isCase?: (input: Reader) => boolean): Reading<boolean> {
    for (this.tryShortcut(); !this.isReady(); this.tryShortcut()) yield;
    if (this.cases === this.total || (this.cases > 0 && isCase?.(this) === false)) return false;
    this.cases++;
    this.previousStart = this.caseStart;
    this.caseStart = this.at;
    this.options.watcher?.began(this.at);
    return true;
  }

  /** Takes any number of words: runs `step`, with words ahead each time, until it returns false. */
  *repeat(step: () => boolean): Reading {
    do while (!this.isReady()) yield;
    while (step());
  }

  /** Whether a step of `repeat` may take one more word, and still have enough to look at. */
  get hasWordsAhead(): boolean {
    return this.scanner.end - this.at > LOOKAHEAD;
  }

  get isRecording(): boolean {
    return this.options.recorder?.wants(this.case) === true;
  }

  record(game: Case): void {
    if (this.isRecording) this.options.recorder?.add(game);
  }

  value(index: number): number {
    return this.scanner.values[slot(index)];
  }

  startsLine(index: number): boolean {
    return this.scanner.startsLine[slot(index)] === 1;
  }

  /** The number of words from `index` to the end of its line, counted up to `limit`. */
  lineLength(index: number, limit = 100): number {
    if (this.value(index) === END) return 0;
    let length = 1;
    while (length < limit && !this.startsLine(index + length)) length++;
    return length;
  }

  lineOf(index: number): number {
    return this.scanner.lines[slot(index)];
  }

  startOf(index: number): number {
    return this.scanner.offsets[slot(index)];
  }

  endOf(index: number): number {
    return wordEnd(this.scanner.bytes, this.startOf(index));
  }

  /** A word, or all that is written from it up to the end of the word `last`. */
  text(index: number, last = index): string {
    return wordText(this.scanner.bytes, this.startOf(index), this.endOf(last));
  }

  /** The message is a function because past the first hundred, warnings are only counted. */
  warn(code: WarningCode, index: number, message: () => string): void {
    this.options.watcher?.warned(code, index);
    if (this.warningCount++ < MAX_LISTED) this.warnings.push(this.diagnostic(code, index, message()));
  }

  error(code: ErrorCode, index: number, message: string, number = this.case): InputError {
    const error = new InputError({ ...this.diagnostic(code, index, message), case: number });
    this.lastError = { error, index };
    return error;
  }

  /** The index of the word at which an error arose, if it is the last that was made here. */
  placeOf(error: InputError): number | undefined {
    return this.lastError?.error === error ? this.lastError.index : undefined;
  }

  /** Keeps only the first `kept`. */
  forgetWarnings(kept = 0): void {
    this.warnings.splice(kept);
    this.warningCount = kept;
  }

  /** Drops the listed warnings about a word's line and all below it. */
  forgetWarningsFrom(index: number): void {
    const first = this.warnings.findIndex(({ line }) => line >= this.lineOf(index));
    if (first >= 0) this.forgetWarnings(first);
  }

  refuseIfTooLong(index: number): void {
    if (this.value(index) !== TOO_LONG) return;
    const message = `${quote(this.text(index))} runs on for more than ${MAX_WORD_BYTES} bytes, the limit for a word`;
    throw this.error("word-too-long", index, message);
  }

  private diagnostic<Code extends string>(code: Code, index: number, message: string): Diagnostic<Code> {
    const { bytes, length, columns } = this.scanner;
    const diagnostic = { code, case: this.case, line: this.lineOf(index), column: columns[slot(index)], message };
    if (!this.options.excerpts) return diagnostic;
    return { ...diagnostic, excerpt: excerptAt(bytes.subarray(0, length), this.startOf(index)) };
  }

  private isReady(): boolean {
    if (this.scanner.end - this.at < LOOKAHEAD) this.scanner.scan(this.at);
    return this.scanner.end - this.at >= LOOKAHEAD;
  }

  private tryShortcut(): void {
    const { scanner, at, shortcut, options } = this;
    if (!shortcut || this.cases < shortcut.from || options.plain || options.recorder) return;
    if (at === scanner.end) scanner.scan(at, 1);
    if (at === scanner.end || at < scanner.intactFrom || !this.startsLine(at) || this.value(at) >= TOO_LONG) return;
    const from = this.startOf(at);
    const most = (this.total ?? Number.POSITIVE_INFINITY) - this.cases;
    const done = shortcut.take(scanner.bytes.subarray(from, scanner.length), most, this.cases);
    if (!done) return;
    this.cases += done.cases;
    this.casesCutShort += done.cases;
    scanner.restart(at, from + done.bytes, this.lineOf(at) + done.lines);
  }
}
