import type { Mistake, Program } from "../engine/program.js";
import type { Case, Win } from "../engine/rules.js";
import type { StrictLines } from "../input/strict-lines.js";
import type { AnswerKey, Interpretation } from "./common/interpretation.js";
import type { Random } from "./common/random.js";

/** A question that the statement leaves open, and how it is settled. */
export interface Ruling {
  id: string;
  text: string;
}

/** The cases of a test suite by file name. */
export type Suite = Record<string, Case[]>;

/** What the judge knows of one problem, beyond its `Format`. */
export interface Problem {
  /** What one case is called. */
  noun: string;
  /** The right solution. */
  program: Program;
  mistakes: readonly Mistake[];
  /** How many calls a case's answer looks at. */
  judgedAt(game: Case, win: Win): number;
  rulings(game: Case, win: Win): Ruling[];
  /** Reads a contestant's output as a person would. */
  interpret(output: string, key: AnswerKey): Interpretation;

  /** An input file laid out as the statement demands. */
  write(cases: readonly Case[]): string;
  /** The fewest calls that a case may have. Not set if no call may be left out. */
  fewestCalls?: number;
  /** All the cases of a file have the same calls. */
  sharesCalls?: boolean;
  validate(lines: StrictLines): void;

  /** The statement's samples after the first. */
  moreSamples?: readonly string[];
  suite(random: Random): Suite;
  /** The cases of as few files as can catch every known mistake, the hardest first. */
  hardest(suite: Suite): Case[][];
}
