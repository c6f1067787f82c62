export const ERROR_CODES = [
  "empty-file",
  "not-text",
  "unknown-format",
  "not-a-number",
  "out-of-range",
  "row-length",
  "repeated-ball",
  "ball-count",
  "doubled-line",
  "stray-line",
  "missing-count",
  "missing-name",
  "missing-zero",
  "no-closing-zero",
  "card-layout",
  "card-among-calls",
  "ball-count-layout",
  "text-between-cases",
  "trailing-text",
  "ends-early",
  "word-too-long",
  "too-many-players",
  "too-large",
  "bad-zip",
] as const;

export const WARNING_CODES = [
  "title",
  "trailing-text",
  "card-layout",
  "outside-column",
  "repeated-number",
  "ball-letter",
  "no-closing-zero",
  "over-50-players",
  "repeated-name",
  "unusual-name",
  "repeated-ball",
] as const;

export type ErrorCode = (typeof ERROR_CODES)[number];
export type WarningCode = (typeof WARNING_CODES)[number];

/** Both count from 1; a column counts characters. */
export interface Place {
  line: number;
  column: number;
}

/** The text on either side of a place, within its line. It is not escaped. */
export interface Excerpt {
  before: string;
  after: string;
}

/** A fault and its place in a file. */
export interface Diagnostic<Code extends string = string> extends Place {
  code: Code;
  /** The case being read; before the first or after the last, the nearest one. */
  case: number;
  /** Safe to print: control characters from the file are escaped. */
  message: string;
  /** Present only if the caller asked for excerpts. */
  excerpt?: Excerpt;
}

/** Something that breaks the statement, but leaves the answer as it is. */
export type Warning = Diagnostic<WarningCode>;

/** How many warnings or faults of one file are listed. */
export const MAX_LISTED = 100;

/**
 * The input has no answer that can be trusted. `code` is stable, and `message` is for people.
 *
 * @example
 * try {
 *   solve(text);
 * } catch (error) {
 *   if (!(error instanceof InputError)) throw error;
 *   console.error(`line ${error.line}: ${error.message} [${error.code}]`);
 * }
 */
export class InputError extends Error implements Diagnostic<ErrorCode> {
  override readonly name = "InputError";
  readonly code: ErrorCode;
  readonly case: number;
  readonly line: number;
  readonly column: number;
  readonly excerpt?: Excerpt;
  /** The format that was named or detected, if reading got that far. */
  format?: string;
  /** Which input, if the job had several. */
  file?: string;

  constructor(diagnostic: Diagnostic<ErrorCode>) {
    super(diagnostic.message);
    this.code = diagnostic.code;
    this.case = diagnostic.case;
    this.line = diagnostic.line;
    this.column = diagnostic.column;
    this.excerpt = diagnostic.excerpt;
  }

  toJSON(): Diagnostic<ErrorCode> {
    return { code: this.code, case: this.case, line: this.line, column: this.column, message: this.message };
  }
}

/** An error about the file as a whole. */
export const fileError = (code: ErrorCode, message: string): InputError =>
  new InputError({ code, case: 1, line: 1, column: 1, message });

/** The judge holds cases in memory, so unlike `solve` it must bound them. */
export const MAX_NUMBERS_HELD = 40_000_000;

export const tooManyNumbers = (): InputError =>
  fileError("too-large", `there are more than ${MAX_NUMBERS_HELD} numbers to hold in memory; only solve can take them`);

/**
 * The caller asked for something that does not exist, such as an unknown format or case.
 *
 * @example
 * solve(text, { format: "lotto" }); // throws UsageError: there is no format "lotto"; …
 */
export class UsageError extends Error {
  override readonly name = "UsageError";
}
