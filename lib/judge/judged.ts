import type { Case } from "./cases.js";
import type { Random } from "./random.js";
import type { Mistake, Rules, Win } from "./rules.js";
import type { StrictLines } from "./strict-lines.js";

/** A question that the statement leaves open, and how it is settled. */
export interface Ruling {
  id: string;
  text: string;
}

export interface WrongCase {
  /** From 0. */
  index: number;
  expected: string;
  found: string;
  /** The cases, from 0, that an input needs to show the fault, if this one is not enough. */
  together?: number[];
}

export interface Grade {
  casesRight: number;
  firstWrong: WrongCase;
}

/** The cases of a test suite by file name. */
export type Suite = Record<string, Case[]>;

/** What the judge knows of one format. */
export interface Judged {
  /** What one case is called. */
  noun: string;
  rules: Rules;
  mistakes: readonly Mistake[];
  /** An input file laid out as the statement demands. */
  write(cases: readonly Case[]): string;
  /** Pairs a wrong output with the cases. */
  grade(answers: readonly string[], output: string, cases: readonly Case[]): Grade;
  rulings(game: Case, win: Win): Ruling[];
  validate(lines: StrictLines): void;
  suite(random: Random): Suite;
  /** The cases of one file that is as hard as one file can be. */
  hardest(suite: Suite): Case[];
}

/** The lines of a card; `skipped` is a cell to leave out. */
export function cardLines(card: readonly number[], skipped = -1): string {
  const row = (start: number): string =>
    card
      .slice(start, start + 5)
      .filter((_, column) => start + column !== skipped)
      .join(" ");
  return [0, 5, 10, 15, 20].map((start) => `${row(start)}\n`).join("");
}

/** Where cases stand alone, the hardest file is simply all of them; the largest file tests only size. */
export function allButTheLargest(suite: Suite): Case[] {
  const files = Object.values(suite);
  const largest = Math.max(...files.map((cases) => cases.length));
  return files.filter((cases) => cases.length < largest).flat();
}

/** The one ruling of a format whose statement is complete. */
export function repeatedNumberRuling({ card }: Case): Ruling[] {
  const text = "The statement forbids a repeated number on a card; every cell that holds it is marked.";
  return new Set(card).size < card.length ? [{ id: "repeated-number", text }] : [];
}
