import { isDigit, SPACE } from "./characters.js";
import { type Diagnostic, MAX_LISTED } from "./diagnostics.js";
import { type Line, Lines } from "./lines.js";
import type { Source } from "./source.js";
import { plural, quote } from "./text.js";
import { isData } from "./words.js";

export const FAULT_CODES = [
  "encoding",
  "line-ending",
  "no-last-newline",
  "blank-line",
  "spacing",
  "leading-zero",
  "not-a-number",
  "out-of-range",
  "line-length",
  "line-too-long",
  "outside-column",
  "repeated-number",
  "repeated-ball",
  "missing-zero",
  "bad-name",
  "repeated-name",
  "repeated-board",
  "ends-early",
  "trailing-text",
] as const;

export type FaultCode = (typeof FAULT_CODES)[number];

/** A number and its place. The value is NaN if a fault was already listed for it. */
export interface Field {
  value: number;
  line: Line;
  /** An index into the line's text. */
  at: number;
}

/** No valid line comes near this length, and a longer one is not read to its end. */
const MAX_LINE = 1 << 16;

/** Thrown to end a validation that cannot usefully go on. */
export class Stop extends Error {}

/** Reads a file line by line, as a testlib validator would, but lists each fault and goes on. */
export class StrictLines {
  case = 1;
  readonly faults: Diagnostic[] = [];
  /** There are more faults than are listed. */
  truncated = false;
  private readonly ahead: Line[] = [];
  private last: Line = { number: 1, text: "", ending: "" };
  private sawCarriageReturn = false;
  private readonly seen = new Uint16Array(100);

  private readonly lines: Lines;

  constructor(
    source: Source,
    private readonly withExcerpts = false,
  ) {
    this.lines = new Lines(source, MAX_LINE);
  }

  fault(code: FaultCode, { line, at }: Pick<Field, "line" | "at">, message: string): void {
    this.truncated = this.faults.length === MAX_LISTED;
    if (this.truncated) throw new Stop();
    const before = line.text.slice(0, at);
    const problem = { code, case: this.case, line: line.number, column: [...before].length + 1, message };
    this.faults.push(this.withExcerpts ? { ...problem, excerpt: { before, after: line.text.slice(at) } } : problem);
  }

  /** A line that is not blank, `distance` such lines ahead. */
  peek(distance = 0): Line | undefined {
    while (this.ahead.length <= distance) {
      const line = this.lines.next();
      if (!line) return undefined;
      this.checkBytes(line);
      this.checkEnding(line);
      if (line.text.trim() === "") this.fault("blank-line", { line, at: 0 }, "a blank line is not allowed");
      else this.ahead.push(line);
    }
    return this.ahead[distance];
  }

  /** Whether the next lines hold just these numbers of words. */
  shapeIs(widths: readonly number[]): boolean {
    return widths.every((width, i) => WITH_WORDS[width].test(this.peek(i)?.text ?? ""));
  }

  /** Takes at one go the lines that a sticky pattern matches, as long as they lie at hand. It must match no fault. */
  skip(flawless: RegExp): void {
    if (this.ahead.length === 0) this.last = this.lines.skip(flawless) ?? this.last;
  }

  line(what: string): Line {
    const line = this.peek();
    if (!line) {
      this.fault("ends-early", { line: this.last, at: this.last.text.length }, `the file ends early, at ${what}`);
      throw new Stop();
    }
    this.ahead.shift();
    this.last = line;
    return line;
  }

  /** Takes a line of numbers from `min` to `max`; `count` of them, if that is given. */
  numbers(what: string, min: number, max: number, count?: number): Field[] {
    const line = this.line(what);
    const fields = flawlessNumbers(line, min, max) ?? this.faultyNumbers(line, what, min, max);
    if (count !== undefined && fields.length !== count) {
      this.fault("line-length", { line, at: 0 }, `${what} has ${plural(fields.length, "number")}; it needs ${count}`);
    }
    return fields;
  }

  private faultyNumbers(line: Line, what: string, min: number, max: number): Field[] {
    let end = 0;
    const fields = wordsOf(line.text).map(({ 0: word, index: at = 0 }) => {
      const gap = line.text.slice(end, at);
      const separator = end === 0 ? "" : " ";
      if (gap !== separator && !(word.length === 1 && gap === `${separator} `)) {
        this.fault("spacing", { line, at: end }, `${what}: found ${quote(gap)}; numbers are parted by one space only`);
      }
      end = at + word.length;
      return { value: this.value(word, { line, at }, what, min, max), line, at };
    });
    if (end < line.text.length) this.fault("spacing", { line, at: end }, `${what}: blanks at the end of the line`);
    return fields;
  }

  /** Takes the first line of data, a count; NaN if it is unusable. Lines of words above it are faults. */
  count(what: string, min: number, max: number): number {
    this.skipTitles();
    return this.numbers(what, min, max, 1)[0]?.value ?? Number.NaN;
  }

  skipTitles(): void {
    while (this.peek() && !isData(this.peek()?.text.match(/[^\s,;"|]+/g) ?? [])) {
      const line = this.line("the data");
      this.fault("not-a-number", { line, at: 0 }, `${quote(line.text)} stands above the data`);
    }
  }

  /** Lists each field whose value came before. */
  distinct(code: FaultCode, fields: readonly Field[], what: string): void {
    const seen = this.seen.fill(0);
    for (const field of fields) {
      if (field.value >= 0 && seen[field.value]++ > 0)
        this.fault(code, field, `${what}: ${field.value} comes a second time`);
    }
  }

  end(): void {
    const line = this.peek();
    if (line) this.fault("trailing-text", { line, at: 0 }, `${quote(line.text)} follows the end of the data`);
  }

  private value(word: string, place: Pick<Field, "line" | "at">, what: string, min: number, max: number): number {
    const isNumber = /^\d+$/.test(word);
    if (/^0\d+$/.test(word)) this.fault("leading-zero", place, `${what}: ${quote(word)} has a leading zero`);
    if (isNumber && Number(word) >= min && Number(word) <= max) return Number(word);
    const message = `${what}: found ${quote(word)} where a whole number from ${min} to ${max} belongs`;
    this.fault(isNumber ? "out-of-range" : "not-a-number", place, message);
    return Number.NaN;
  }

  private checkBytes(line: Line): void {
    const { mark } = this.lines;
    if (line.number === 1 && mark) {
      this.fault(
        "encoding",
        { line, at: 0 },
        `the file is ${mark.toUpperCase()} with a byte-order mark; use plain ASCII`,
      );
    }
    if (line.text.length <= MAX_LINE) return;
    this.fault(
      "line-too-long",
      { line, at: 0 },
      `the line has over ${MAX_LINE} characters; nothing after it is checked`,
    );
    throw new Stop();
  }

  private checkEnding(line: Line): void {
    if (line.ending === "\n") return;
    const place = { line, at: line.text.length };
    if (line.ending === "") this.fault("no-last-newline", place, "the last line has no newline");
    // Listed once, or this fault would crowd out all others.
    if (!line.ending.startsWith("\r") || this.sawCarriageReturn) return;
    this.sawCarriageReturn = true;
    this.fault(
      "line-ending",
      place,
      `this is the first line to end in ${line.ending === "\r" ? "CR" : "CRLF"}; use LF`,
    );
  }
}

/** The numbers of a line that has no fault in them or between them. */
function flawlessNumbers(line: Line, min: number, max: number): Field[] | undefined {
  const { text } = line;
  const fields: Field[] = [];
  let value = 0;
  let digits = 0;
  let padded = false;
  for (let end = 0; end <= text.length; end++) {
    const code = end < text.length ? text.charCodeAt(end) : SPACE;
    if (isDigit(code)) {
      value = 10 * value + code - 0x30;
      digits++;
    } else if (code === SPACE && digits === 0 && !padded && end < text.length) {
      padded = true;
    } else {
      const wellWritten = digits === 1 || (digits === 2 && value >= 10 && !padded);
      if (code !== SPACE || !wellWritten || value < min || value > max) return undefined;
      fields.push({ value, line, at: end - digits });
      value = digits = 0;
      padded = false;
    }
  }
  return fields;
}

/** For each number of words up to five, a line that has just so many. */
const WITH_WORDS = [0, 1, 2, 3, 4, 5].map((words) => new RegExp(`^[\\s,;]*(?:[^\\s,;]+(?:[\\s,;]+|$)){${words}}$`));

const wordsOf = (text: string): RegExpMatchArray[] => [...text.matchAll(/[^\s,;]+/g)];
