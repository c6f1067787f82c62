import type { Answer } from "../engine/answers.js";
import type { Mistake, Program } from "../engine/program.js";
import type { Case, Win } from "../engine/rules.js";
import type { StrictLines } from "../input/strict-lines.js";
import type { ParsedLine } from "./common/parsing.js";
import type { Random } from "./common/random.js";

/** A question that the statement leaves open, and how it is settled. */
export interface Ruling {
  id: string;
  text: string;
}

export interface Suite {
  /**
   * The tests after the sample, by name: their cases, or the text where its layout matters. Classes work on these,
   * so a test holds their bytes to a digest.
   */
  tests: Record<string, Case[] | string>;
  /** As few inputs as catch every known mistake, the hardest first. */
  hard: string[];
}

/** A way to lay an input out that the statement allows. */
export interface Layout {
  /** Completes "It passes when …". */
  description: string;
  write(cases: readonly Case[]): string;
}

/** What the judge knows of one problem, beyond its `Format`. */
export interface Problem {
  /** The task, the input and the output in our own words, as Markdown for a class's handout. */
  description: string;
  /** What one case is called. */
  noun: string;
  /** Whether an output answers each case in turn, or lists the winners by name. */
  matched: "in-order" | "by-name";
  /** The right solution. */
  program: Program;
  mistakes: readonly Mistake[];
  /** How many calls a case's answer looks at. */
  judgedAt(game: Case, win: Win): number;
  rulings(game: Case, win: Win): Ruling[];
  /** Whether the statement fails to settle a case. Not given if it settles them all. */
  isOpen?(game: Case): boolean;
  /** How we answer the cases that it does not settle. */
  openQuestions?: readonly Ruling[];

  /** Some lines of an answer, in the statement's words. */
  word(lines: Answer): string;
  /** The answer lines in a contestant's output, in the order in which `program` gives them. */
  parse(output: string, cases: readonly Case[], right: readonly Answer[]): ParsedLine[];

  /** An input file in the usual layout. */
  write(cases: readonly Case[]): string;
  /** The usual layout first. */
  layouts: readonly Layout[];
  /** A card whose numbers are easy to follow. */
  plainCard: readonly number[];
  validate(lines: StrictLines): void;

  suite(random: Random): Suite;
}
