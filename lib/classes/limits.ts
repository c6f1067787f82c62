// The bounds that a service puts on marking a class. The command has only wide ones on files and marks.
import { fileError, type InputError } from "../input/diagnostics.js";
import { quote } from "../input/text.js";
import type { SolvedTest } from "../sets/solved-set.js";
import { Allowance } from "../sets/zip.js";
import { outputLimit } from "../verdict/submission.js";

export interface Limits {
  unpacked: number;
  /** Of all the tests, and of all their answers. */
  testBytes: number;
  /** What a test may let a wrong output grow to. */
  outputBytes: number;
  files: number;
  /** Students times tests. */
  marks: number;
  milliseconds: number;
}

export const WIDEST: Limits = {
  unpacked: Infinity,
  testBytes: Infinity,
  outputBytes: Infinity,
  files: 400_000,
  marks: 10_000_000,
  milliseconds: Infinity,
};
/** Each file of a zip repeats the zip's name, so a small class could have gigabytes of names. */
const MEAN_NAME_CHARACTERS = 168;

/** The error says which of the limits was met. */
export const overLimit = (limit: keyof Limits, message: string): InputError =>
  Object.assign(fileError("too-large", message), { limit });

export class Budget extends Allowance {
  readonly endsAt: number;

  constructor(readonly limits = WIDEST) {
    super(limits.unpacked, limits.files);
    this.endsAt = Date.now() + limits.milliseconds;
  }

  /** One student's unreadable file stops nothing, so this is called after each, to throw what must stop the class. */
  override check(): void {
    if (this.isSpent) throw overLimit("unpacked", this.excess.message);
    if (Date.now() > this.endsAt)
      throw overLimit("milliseconds", `the class takes more than ${this.limits.milliseconds / 1000} s to mark`);
  }

  /** For reading files again once everybody has their marks. Then running out of time is no error, but undefined. */
  whileTimeLasts<Result>(work: () => Result): Result | undefined {
    try {
      this.check();
      return work();
    } catch (error) {
      if (Date.now() > this.endsAt) return undefined;
      throw error;
    }
  }

  /** A wrong output takes some thirty times its size in memory. */
  checkTests(tests: readonly SolvedTest[]): void {
    const large = tests.find(({ solved }) => outputLimit(solved) > this.limits.outputBytes);
    if (large) throw overLimit("outputBytes", `the test ${quote(large.name)} has too many cases`);
  }

  checkListing(files: number, nameCharacters: number): void {
    const most = this.limits.files;
    if (files > most) throw overLimit("files", `the class has more than ${most} files`);
    if (nameCharacters > most * MEAN_NAME_CHARACTERS)
      throw overLimit(
        "files",
        `the names of the class's files have more than ${most * MEAN_NAME_CHARACTERS} characters`,
      );
  }

  checkMarks(marks: number): void {
    if (marks > this.limits.marks) throw overLimit("marks", `there are more than ${this.limits.marks} marks to give`);
  }
}
