import { answerOf } from "../engine/program.js";
import type { Case } from "../engine/rules.js";
import { InputError } from "../input/diagnostics.js";
import { knownKind, Transcoder } from "../input/encoding.js";
import { firstBytes, type Source } from "../input/source.js";
import { decode, squeeze } from "../input/text.js";
import { PROBLEMS } from "../problems/catalogue.js";
import type { AnswerKey, Interpretation } from "../problems/common/interpretation.js";
import type { Problem } from "../problems/problem.js";
import { MAX_OUTPUT_BYTES } from "../solve/solve.js";
import type { ReadOptions, Summary } from "../solve/solver.js";
import { readAll } from "./cases.js";

export type Verdict = "accepted" | "presentation-error" | "wrong-answer";

/** One output for one input. */
export interface Attempt {
  paper: Paper;
  /** What the input is called, where there are several. */
  name?: string;
  verdict: Verdict;
  text: string;
  /** The output went on past the limit, and `text` is its start. */
  endless: boolean;
  /** The program was stopped, or crashed, so the output may end anywhere. */
  cut: boolean;
  /** What it is, if it is a well-known kind of file that is not text. */
  kind?: string;
}

/** Room for a wrong output: anything that a request can carry, or much debugging text beside every answer. */
export const outputLimit = (rightBytes: number, cases: number): number =>
  Math.min(4 * 2 ** 20 + 16 * rightBytes + 256 * cases, 2 * MAX_OUTPUT_BYTES - 2 ** 20);

/** An input, read and solved once, against which any number of outputs can be held. */
export class Paper implements AnswerKey {
  readonly summary: Summary;
  readonly cases: Case[];
  readonly right: string;
  readonly problem: Problem;
  readonly noun: string;
  private eachAnswer?: string[];
  private rightSqueezed?: string;
  private rightInterpreted?: Interpretation;
  private readonly interpreted = new WeakMap<Attempt, Interpretation>();

  /** Throws `InputError` for a bad input. */
  constructor(input: Source, options: ReadOptions = {}) {
    ({ summary: this.summary, cases: this.cases, output: this.right } = readAll(input, options));
    this.problem = PROBLEMS[this.summary.format];
    this.noun = this.problem.noun;
  }

  get answers(): string[] {
    this.eachAnswer ??= this.cases.map((game) => answerOf(this.problem.program, game));
    return this.eachAnswer;
  }

  attempt(output: Source): Attempt {
    const read = readOutput(output, outputLimit(this.right.length, this.cases.length));
    // The start of an endless output shows all that the rest would.
    const text = read.endless ? read.text.slice(0, 2 * this.right.length + 2 ** 16) : read.text;
    return {
      ...read,
      paper: this,
      text,
      cut: read.endless,
      verdict: read.endless ? "wrong-answer" : this.verdictOn(text),
    };
  }

  /** What an attempt says. With only its white space wrong, it says what the right output does. */
  interpret(attempt: Attempt): Interpretation {
    if (attempt.verdict !== "wrong-answer") {
      this.rightInterpreted ??= this.problem.interpret(this.right, this);
      return this.rightInterpreted;
    }
    const says = this.interpreted.get(attempt) ?? this.problem.interpret(attempt.text.replaceAll("\r", "\n"), this);
    this.interpreted.set(attempt, says);
    return says;
  }

  private verdictOn(text: string): Verdict {
    if (text === this.right) return "accepted";
    this.rightSqueezed ??= squeeze(this.right);
    // Most wrong answers show at once.
    if (!this.rightSqueezed.startsWith(squeeze(text.slice(0, 10_000)))) return "wrong-answer";
    return squeeze(text) === this.rightSqueezed ? "presentation-error" : "wrong-answer";
  }
}

/** An output's text, whatever its encoding, with CRLF as LF. One that is not text is a wrong answer, not an error. */
function readOutput(source: Source, limit: number): Pick<Attempt, "text" | "endless" | "kind"> {
  const start = firstBytes(source, limit + 1);
  let bytes = start.subarray(0, limit);
  try {
    bytes = new Transcoder().push(bytes, true);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  return {
    text: withoutEndMark(decode(bytes).replaceAll("\r\n", "\n")),
    endless: start.length > limit,
    kind: knownKind(bytes),
  };
}

/** DOS ends a file with Ctrl-Z. */
function withoutEndMark(text: string): string {
  let end = text.endsWith("\x1a\n") ? text.length - 1 : text.length;
  while (text[end - 1] === "\x1a") end--;
  return text.slice(0, end);
}
