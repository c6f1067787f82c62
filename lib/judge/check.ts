import type { FormatName } from "../formats/list.js";
import { MAX_OUTPUT_BYTES } from "../formats/solve.js";
import type { ReadOptions, Summary } from "../formats/solver.js";
import { Transcoder } from "../input/encoding.js";
import { InputError, UsageError, type Warning } from "../input/problems.js";
import { chunksOf, type Source } from "../input/source.js";
import { decode } from "../input/text.js";
import { type Case, readAll } from "./cases.js";
import { clip, type Difference, firstDifference, squeeze } from "./compare.js";
import type { Judged } from "./judged.js";
import { JUDGED } from "./list.js";
import { Prediction } from "./prediction.js";
import { answerOf, type Mistake } from "./rules.js";

export type Verdict = "accepted" | "presentation-error" | "wrong-answer";

export type Advice = Pick<Mistake, "id" | "advice">;

export interface CheckResult {
  verdict: Verdict;
  format: FormatName;
  cases: number;
  casesRight: number;
  /** Null if the output is accepted. */
  difference: Difference | null;
  /** Null unless the verdict is a wrong answer. `input` is a file of its own that holds the case. */
  firstWrong: { case: number; expected: string; found: string; input: string } | null;
  /** Every known mistake that gives this very output. */
  mistakes: Advice[];
  /** About the input. */
  warnings: Warning[];
  warningCount: number;
}

const MAX_REMEMBERED = 64 * 2 ** 20;

/** Checks any number of outputs against one input, which is read and solved once. */
export class Checker {
  readonly summary: Summary;
  private readonly cases: Case[];
  private readonly right: string;
  private readonly judged: Judged;
  private readonly predictions: Prediction[];
  private rightSqueezed?: string;
  private answers?: string[];
  /** In a class, many outputs are the same. */
  private readonly results = new Map<string, CheckResult>();
  private rememberedLength = 0;

  /** Throws `InputError` for a bad input. */
  constructor(input: Source, options: ReadOptions = {}) {
    ({ summary: this.summary, cases: this.cases, output: this.right } = readAll(input, options));
    this.judged = JUDGED[this.summary.format];
    const { mistakes, rules } = this.judged;
    this.predictions = mistakes.map(({ change }) => new Prediction({ ...rules, ...change }, this.cases));
  }

  check(output: Source): CheckResult {
    const found = readOutput(output);
    const known = this.results.get(found);
    if (known) return known;
    const result = this.judge(found);
    this.rememberedLength += found.length;
    if (this.rememberedLength <= MAX_REMEMBERED) this.results.set(found, result);
    return result;
  }

  private judge(found: string): CheckResult {
    const { format, cases, warnings, warningCount } = this.summary;
    const result: CheckResult = {
      verdict: "accepted",
      format,
      cases,
      casesRight: cases,
      difference: null,
      firstWrong: null,
      mistakes: [],
      warnings,
      warningCount,
    };
    if (found === this.right) return result;

    result.difference = firstDifference(this.right, found);
    const squeezed = squeeze(found);
    this.rightSqueezed ??= squeeze(this.right);
    if (squeezed === this.rightSqueezed) {
      return { ...result, verdict: "presentation-error", mistakes: this.mistakesGiving(found, "exact") };
    }
    // White space is set aside here, so that a slip in the layout cannot hide one in the logic.
    return {
      ...result,
      verdict: "wrong-answer",
      ...this.grade(found),
      mistakes: this.mistakesGiving(squeezed, "squeezed"),
    };
  }

  private grade(found: string): Pick<CheckResult, "casesRight" | "firstWrong"> {
    const { judged, cases } = this;
    if (cases.length === 0) return { casesRight: 0, firstWrong: null };
    this.answers ??= cases.map((game) => answerOf(judged.rules, game));
    const { casesRight, firstWrong: wrong } = judged.grade(this.answers, found, cases);
    const input = judged.write((wrong.together ?? [wrong.index]).map((index) => cases[index]));
    return {
      casesRight,
      firstWrong: { case: wrong.index + 1, expected: wrong.expected, found: clip(wrong.found), input },
    };
  }

  private mistakesGiving(output: string, form: "exact" | "squeezed"): Advice[] {
    return this.judged.mistakes
      .filter((_, i) => this.predictions[i].matches(output, form))
      .map(({ id, advice }) => ({ id, advice }));
  }
}

/** An output's text, whatever its encoding, with CRLF as LF. One that is not text is a wrong answer, not an error. */
function readOutput(source: Source): string {
  const chunks: Uint8Array[] = [];
  let length = 0;
  for (const chunk of chunksOf(source)) {
    length += chunk.length;
    if (length > MAX_OUTPUT_BYTES)
      throw new UsageError(`the output is longer than the limit of ${MAX_OUTPUT_BYTES} bytes`);
    chunks.push(Buffer.from(chunk));
  }
  let bytes: Uint8Array = Buffer.concat(chunks);
  try {
    bytes = new Transcoder().push(bytes, true);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  return decode(bytes).replaceAll("\r\n", "\n");
}

/** The verdict on an output, and why it is wrong. Throws `InputError` for a bad input. */
export function check(input: Source, output: Source, options: ReadOptions = {}): CheckResult {
  return new Checker(input, options).check(output);
}
