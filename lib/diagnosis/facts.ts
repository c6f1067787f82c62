// What the stages find out, as data. wording.ts turns a fact into a finding. Cells count from 0.
import type { AnswerLine } from "../engine/answers.js";
import type { Shape } from "../engine/shapes.js";
import type { OutputFact } from "../verdict/output-facts.js";
import type { Origin } from "../verdict/submission.js";

export interface Bounds {
  atLeast?: number;
  atMost?: number;
}

/** Which lines of an answer are meant. What is not set does not matter. */
export interface Lines {
  shape?: Shape;
  kind?: Shape["kind"];
  isFree?: boolean;
  isCentre?: boolean;
  cell?: number;
  /** The right value. */
  value?: AnswerLine["value"];
}

export type Part = "count" | "header" | "row" | "column" | "value";

/** One part of a line that the program fills in its own way. */
export interface Substitution {
  part: Part;
  where: Lines;
  becomes: { value: AnswerLine["value"] } | { offset: number };
  /** The right value, if it is always the same. */
  right?: AnswerLine["value"];
  /** How often it does so, and how many such lines there are. */
  times: number;
  lines: number;
}

/** One slip with the card that would give a program its table of lines. */
export type CellSlip = { neverMarked: number } | { swapped: [number, number] };

export interface OwnLines {
  kind: "own-lines";
  missing: Shape[];
  extra: number[][];
  /** The table that it is set beside. */
  shapes: readonly Shape[];
  slip?: CellSlip;
}

/** How a program marks its card. `by` is the gap between numbers that it confuses, or the last call that it marks. */
export interface OwnMarks {
  kind: "own-numbers";
  rule:
    | `${"never" | "always"}${"" | "-stretch"}`
    | `loses-${"first" | "last" | "even" | "odd" | "after"}`
    | `count-as-call${"" | "-loses-last"}`
    | ("apart" | "one-above" | "one-below" | "part-of-call" | "holds-call" | "any-mark" | "whole-column");
  numbers: number[];
  by?: number;
}

/** A shape that lacks one cell. */
export interface NearMiss {
  shape: Shape;
  cell: number;
}

/** The families of traits that a case can have, each with what tells its members apart. */
export type TraitValues = Record<"shape" | "shape-alone", Shape> &
  Record<"kind" | "kind-alone" | "kind-and-another", Shape["kind"]> &
  Record<"last-cell" | "through-cell" | "lacks-cell" | "winning-number" | "number-on-card", number> &
  Record<"several-lines" | "last-call" | "before-any-call" | "through-free" | "through-free-with-no-miss", true> &
  Record<"several-free" | "repeated-number" | "repeated-call" | "wins-later", true> &
  Record<"after-a-win" | "after-a-loss" | "after-any-win" | "first" | "last", true>;
export type Measure = "place" | "time" | "calls" | "name";
export type Traits = TraitValues & Record<Measure, Bounds>;
export type Trait = { [Family in keyof Traits]: { family: Family; value: Traits[Family] } }[keyof Traits];

export type Slant =
  `too-${"high" | "low"}` | `${"missed" | "false"}-win` | `${"more" | "fewer"}-lines` | "out-of-order" | "other-values";

/** So many of the wrong answers are alike: of a sample of them, or of those that an account leaves over. */
export interface Alike {
  wrong: number;
  alike: number;
  isSample?: boolean;
  isOfRest?: boolean;
}

/** What a wrong answer says. `found` and `right` are the first lines that differ. */
export type Discrepancy =
  | { is: "listed"; times: number }
  | { is: "early"; call?: number; marked: number[]; nearMisses: NearMiss[] }
  | { is: "late"; call: number }
  | { is: "line"; found?: string; right?: string };

export interface FailingCase {
  kind: "failing-case";
  origin: Origin;
  number: number;
  /** The shapes with which it should win, their FREE cells, and the call that completes them. */
  won: Shape[];
  free: number[];
  last?: { call: number; calls: number; number: number; cell: number };
  discrepancy: Discrepancy;
}

/** About the program, from all of its outputs. `isPartial` is for a rule that gives only some of the wrong answers. */
export type ProgramFact = { isPartial?: boolean } & (
  | OwnLines
  | OwnMarks
  | FailingCase
  | { kind: "own-print"; shape: Shape; cells: readonly number[] }
  | { kind: "own-values"; substitutions: Substitution[] }
  | { kind: "same-answer"; line?: AnswerLine; cases: number; wrong: number }
  | ({ kind: "trait"; trait: Trait; right: number; rightAlike: number; leavesExampleOut: boolean } & Alike)
  | ({ kind: "slant"; slant: Slant } & Alike)
  | { kind: "unexplained"; wrong: number; left: number }
  | { kind: "out-of-time" }
);

/** Seen by running the program again. */
export type RunFact =
  | { kind: "passes-if"; change: string; input: string }
  | { kind: "ignores-input" }
  | { kind: "too-slow"; endsUpTo: number; failsFrom: number }
  | { kind: "fails-midway"; hangs: boolean; answered: number; cases: number }
  | { kind: "fails-at-end"; how: "runtime-error" | "time-limit"; isRight: boolean }
  | { kind: "not-repeatable"; test: string; first: string; second: string };

export type Fact = OutputFact | ProgramFact | RunFact;
