// The one bound on a diagnosis. Work is counted and not timed, so a result does not depend on the machine's load.
import type { Program } from "../engine/program.js";
import type { Aligned } from "../verdict/align.js";

/** A unit of work takes about 10 ns. */
const WORK = { case: 120, call: 0.5, line: 8, printedLine: 50 };
/** No request reaches the first. The second lets a command go through a far larger file a few times. */
const BUDGET = { least: 100_000_000, passes: 8 };
const WORK_BETWEEN_CLOCKS = 1_000_000;

class OutOfTime extends Error {}

export class Budget {
  /** Some stage was cut short. */
  hasRunOut = false;
  private readonly total: number;
  private spent = 0;
  /** Not set between stages, so a program that outlives the diagnosis runs freely. */
  private stageEnd?: number;
  private nextClock = 0;

  /** `deadline` is a value of `Date.now()`. */
  constructor(
    outputs: readonly Aligned[],
    private readonly deadline = Number.POSITIVE_INFINITY,
  ) {
    const pass = outputs.reduce((sum, { input, text }) => sum + WORK.case * input.cases.length + text.length, 0);
    this.total = Math.max(BUDGET.least, BUDGET.passes * pass);
  }

  /** Runs a stage on a share of the work that is left. It gives undefined if that, or the time, is not enough. */
  within<Result>(share: number, stage: () => Result): Result | undefined {
    this.stageEnd = this.spent + share * (this.total - this.spent);
    this.nextClock = this.spent;
    try {
      return stage();
    } catch (error) {
      if (!(error instanceof OutOfTime)) throw error;
      this.hasRunOut = true;
      return undefined;
    } finally {
      this.stageEnd = undefined;
    }
  }

  spend(work: number): void {
    if (this.stageEnd === undefined) return;
    this.spent += work;
    if (this.spent > this.stageEnd) throw new OutOfTime();
    if (this.spent < this.nextClock) return;
    this.nextClock = this.spent + WORK_BETWEEN_CLOCKS;
    if (Date.now() >= this.deadline) throw new OutOfTime();
  }

  /** The same program, whose steps spend this budget. So does every wrong program that is built on it. */
  meter(program: Program): Program {
    return {
      ...program,
      mark: (game) => {
        this.spend(WORK.case + WORK.call * game.calls.length);
        return program.mark(game);
      },
      answer: (game, win, steps) => {
        const answer = program.answer(game, win, steps);
        this.spend(WORK.line * answer.length);
        return answer;
      },
      print: (answers) => {
        this.spend(answers.reduce((work, { length }) => work + WORK.printedLine * length, 0));
        return program.print(answers);
      },
    };
  }
}
