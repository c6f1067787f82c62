import type { Program } from "../../engine/program.js";
import type { Budget } from "../budget.js";
import type { ProgramFact } from "../facts.js";
import type { Observation } from "../observations.js";

/** A program's own rule, where no catalogue lists it. */
export interface Rule {
  /** The program that follows it. */
  program: Program;
  facts: ProgramFact[];
  /** How much of the evidence it takes to pick this rule from those like it. */
  bits: number;
}

/** Proposes ways in which a program differs from `base`, the likeliest first. Its caller holds them to the answers. */
export type Learner = (base: Program, observations: readonly Observation[], budget: Budget) => Rule[];
