// What the stages work from, and what they give.
import type { Mistake, Program } from "../engine/program.js";
import type { Problem } from "../problems/problem.js";
import type { Aligned } from "../verdict/align.js";
import type { Budget } from "./budget.js";
import type { ProgramFact } from "./facts.js";
import type { Observation } from "./observations.js";

export interface Inquiry {
  /** Its program spends the budget, and its mistakes are those that may be named. */
  problem: Problem;
  budget: Budget;
  /** Those that tell of the program's logic, the wrong and small ones first. */
  outputs: readonly Aligned[];
  observations: readonly Observation[];
}

/** How the answers came about, as far as can be told. */
export interface Account {
  /** Sets of known mistakes that the answers cannot tell apart. */
  rivals: Mistake[][];
  facts: ProgramFact[];
  certain: boolean;
  /** Programs that give every answer, if it is proven that one of them is the contestant's. */
  proven: Program[];
  /** The wrong answers that it does not give, if it gives only a part. */
  rest?: ReadonlySet<Observation>;
}
