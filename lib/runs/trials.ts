// Runs of a program, through a runner that the caller passes in. Nothing in the library starts a process.

import type { RunFact } from "../diagnosis/facts.js";
import { decode, quote } from "../input/text.js";
import type { FormatName } from "../problems/formats.js";
import { type Aligned, align } from "../verdict/align.js";
import { firstDifference } from "../verdict/compare.js";
import { parse } from "../verdict/parse.js";
import { SolvedInput } from "../verdict/solved-input.js";
import { markOutput, outputLimit, type Submission } from "../verdict/submission.js";
import type { Run, Verdict as TestVerdict } from "../verdict/verdict.js";

export type { Run };

/** A run after the tests may ask for a shorter time limit, in `seconds`. A runner is free to ignore it. */
export type Runner = (input: string | Uint8Array, maxOutputBytes: number, seconds?: number) => Promise<Run>;

export type { TestVerdict };

/** `status` and `stderr` are given for a program that crashed or was stopped. */
export interface Outcome extends Partial<Pick<Run, "status" | "stderr">> {
  verdict: TestVerdict;
}

export interface Test {
  name: string;
  input: string | Uint8Array;
  /** The right output. */
  output: string;
}

export interface Subject {
  format: FormatName;
  runner: Runner;
  /** An output with the right words passes, whatever white space lies between them. */
  lenient?: boolean;
}

const NEWLINE = 0x0a;

/** One run on one test. */
export class Trial {
  readonly outcome: Outcome;
  readonly passed: boolean;
  private marked?: Submission;
  private alignment?: Aligned;

  private constructor(
    private readonly subject: Subject,
    readonly test: Test,
    readonly run: Run,
    private readonly solved?: SolvedInput,
  ) {
    const { status, stderr, output } = run;
    if (this.ending) this.outcome = { verdict: this.ending, status, stderr };
    else this.outcome = { verdict: Buffer.from(test.output).equals(output) ? "accepted" : this.submission.verdict };
    const isExcused =
      subject.lenient === true && this.outcome.verdict === "presentation-error" && this.submission.hasRightWords;
    this.passed = this.outcome.verdict === "accepted" || isExcused;
  }

  static async onTest(subject: Subject, test: Test, solved?: SolvedInput): Promise<Trial> {
    // A case takes over 50 bytes of input.
    const limit = outputLimit(test.output.length, Math.ceil(test.input.length / 50));
    return new Trial(subject, test, await subject.runner(test.input, limit), solved);
  }

  /** A run beyond the tests. It tells nothing if the runner throws. */
  static onInput(subject: Subject, input: string): Promise<Trial | undefined> {
    const solved = new SolvedInput(input, { format: subject.format });
    const test = { name: "", input, output: solved.right };
    return Trial.onTest(subject, test, solved).catch(() => undefined);
  }

  /** What the output says of each case. */
  get aligned(): Aligned {
    this.alignment ??= align(parse(this.submission));
    return this.alignment;
  }

  again(): Promise<Trial> {
    return Trial.onTest(this.subject, this.test, this.marked?.input ?? this.solved).catch(() => this);
  }

  private get ending(): TestVerdict | undefined {
    if (this.run.stopped === "starved") return "cannot-tell";
    return this.run.stopped ?? (this.run.status === 0 ? undefined : "runtime-error");
  }

  /** It is worked out only when asked for, as a right program needs none. */
  get submission(): Submission {
    this.marked ??= this.mark();
    return this.marked;
  }

  private mark(): Submission {
    const [{ output }, name] = [this.run, this.test.name || undefined];
    const input = this.solved ?? new SolvedInput(this.test.input, { format: this.subject.format });
    const whole = markOutput(input, output, name);
    if (!this.ending) return whole;
    if (whole.endless || whole.hasRightWords) return { ...whole, cut: true };
    // Where a program was cut off, its last line may be only a part.
    return { ...markOutput(input, output.subarray(0, output.lastIndexOf(NEWLINE) + 1), name), cut: true };
  }

  /** How another run on the same test differs. A program that is stopped may have got any distance. */
  differenceFrom(other: Trial): RunFact | undefined {
    const fact = { kind: "not-repeatable", test: this.test.name || "the smallest failing input" } as const;
    const [first, second] = [this, other].map(({ outcome }) => `gets the verdict ${outcome.verdict}`);
    if (first !== second) return { ...fact, first, second };
    if (this.run.stopped || Buffer.compare(this.run.output, other.run.output) === 0) return undefined;
    const { line, expected, found } = firstDifference(decode(this.run.output), decode(other.run.output));
    const shown = (text: string | null): string => (text === null ? "nothing" : quote(text.replace(/\n$/, "")));
    return { ...fact, first: `prints ${shown(expected)} on line ${line}`, second: shown(found) };
  }
}
