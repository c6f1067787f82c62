import type { Answer } from "../engine/answers.js";
import { answerOf } from "../engine/program.js";
import type { Case } from "../engine/rules.js";
import { decodeFile } from "../input/encoding.js";
import { chunksOf, type Source } from "../input/source.js";
import { PROBLEMS } from "../problems/catalogue.js";
import type { Problem } from "../problems/problem.js";
import type { ReadOptions, Summary } from "../solve/solver.js";
import { readAll } from "./cases.js";
import type { Rules } from "./verdict.js";

/** A longer input is not given back in a result. */
const MOST_BYTES_KEPT = 2 ** 20;

/** An input, read and solved once, against which any number of outputs can be marked. */
export class SolvedInput {
  readonly summary: Summary;
  readonly problem: Problem;
  readonly cases: Case[];
  /** The right output. */
  readonly right: string;
  /** The input as it was given, or "" if that is too long to keep. */
  readonly text: string;
  private readonly cache: { answers?: Answer[]; fileAnswers?: Answer[]; size?: number; open?: boolean[] } = {};

  /** Throws `InputError` for a bad input. */
  constructor(input: Source, options: ReadOptions = {}) {
    const kept: Uint8Array[] = [];
    let length = 0;
    function* keeping(): Generator<Uint8Array> {
      for (const chunk of chunksOf(input)) {
        length += chunk.length;
        if (length <= MOST_BYTES_KEPT) kept.push(Buffer.from(chunk));
        yield chunk;
      }
    }
    ({ summary: this.summary, cases: this.cases, output: this.right } = readAll(keeping(), options));
    this.problem = PROBLEMS[this.summary.format];
    this.text = length <= MOST_BYTES_KEPT ? decodeFile(Buffer.concat(kept)) : "";
  }

  /** For each case, whether the statement leaves it open. */
  get open(): readonly boolean[] {
    this.cache.open ??= this.cases.map((game) => this.problem.isOpen?.(game) ?? false);
    return this.cache.open;
  }

  /** Whether some case is open, and so costs nothing under these rules. */
  excuses({ withRulings }: Rules): boolean {
    return !withRulings && this.open.includes(true);
  }

  /** A test counts unless all of its cases are excused. */
  hasCountedCase(rules: Rules): boolean {
    return !this.excuses(rules) || this.open.includes(false);
  }

  /** The right answer of each case. */
  get answers(): readonly Answer[] {
    this.cache.answers ??= this.cases.map((game) => answerOf(this.problem.program, game));
    return this.cache.answers;
  }

  /** The right answers as the file holds them. For a list of winners, that is the names and their count. */
  get fileAnswers(): readonly Answer[] {
    const { program } = this.problem;
    this.cache.fileAnswers ??= [...program.assemble(this.answers, program)];
    return this.cache.fileAnswers;
  }

  /** What it costs to play all the cases: a unit for each cell and call, and five for each line of answer. */
  get size(): number {
    this.cache.size ??= this.cases.reduce(
      (sum, { card, calls }, index) => sum + card.length + calls.length + 5 * this.answers[index].length,
      0,
    );
    return this.cache.size;
  }
}
