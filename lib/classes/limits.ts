// The bounds that a service puts on marking a class. The command has only wide ones on files and marks.
import { fileError, type InputError } from "../input/diagnostics.js";
import { Allowance } from "../sets/zip.js";

const IN_PARTS = "mark the class in several parts";
const EXCESSES = {
  unpacked: (most: number) => `the class's zip unpacks to more than ${most / 2 ** 20} MiB; ${IN_PARTS}`,
  files: (most: number) => `the class has more than ${most} files, or their names are too long; ${IN_PARTS}`,
  marks: (most: number) => `students times tests come to more than ${most} marks; ${IN_PARTS}`,
  milliseconds: () => `marking ran out of time; ${IN_PARTS}`,
  testBytes: (most: number) => `the tests or their answers have more than ${most / 2 ** 20} MiB; use smaller tests`,
  /** What a test may let a wrong output grow to. That takes some thirty times its size in memory. */
  outputBytes: () => "a test has too many cases; use smaller tests",
};

export type Limits = Partial<Record<keyof typeof EXCESSES, number>>;

export const MOST_FILES = 400_000;

export class ClassBudget extends Allowance {
  readonly limits: Limits;
  readonly endsAt: number;

  constructor(limits: Limits = {}) {
    super(limits.unpacked, limits.files ?? MOST_FILES);
    this.limits = { files: MOST_FILES, marks: 10_000_000, ...limits };
    this.endsAt = Date.now() + (limits.milliseconds ?? Infinity);
  }

  /** The error says which of the limits was met. */
  over(limit: keyof Limits): InputError {
    return Object.assign(fileError("too-large", EXCESSES[limit](this.limits[limit] ?? 0)), { limit });
  }

  require(limit: keyof Limits, amount: number): void {
    if (amount > (this.limits[limit] ?? Infinity)) throw this.over(limit);
  }

  override admit(entries: number): void {
    this.require("files", entries);
  }

  /** One student's unreadable file stops nothing, so this is called after each, to throw what must stop the class. */
  override check(): void {
    if (this.isSpent) throw this.over("unpacked");
    if (Date.now() > this.endsAt) throw this.over("milliseconds");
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
}
