// What the stages find out, as data. wording.ts turns a fact into a finding.
import type { AnswerLine } from "../engine/answers.js";
import type { Shape } from "../engine/shapes.js";

/** The first of `count` lines with one flaw. */
interface Flawed {
  line: number;
  text: string;
  count: number;
}

/** About one output. Lines and cases count from 1. */
export type OutputFact =
  | ({ kind: "stray-text" | "labelled" | "not-a-number" } & Flawed)
  | ({ kind: "misworded" | "spaced"; right: string } & Flawed)
  | { kind: "not-text"; what: string }
  | { kind: "endless"; isRightSoFar: boolean }
  | { kind: "white-space" | "other-text"; line: number }
  | { kind: "no-answer" }
  | { kind: "stops-early"; answered: number; cases: number; isRightSoFar: boolean }
  | { kind: "skipped" | "wrong-cases"; numbers: number[]; cases: number }
  | { kind: "extra-answers"; line: number; answers: number; cases: number; isAtLeast: boolean }
  | { kind: "no-count"; line: number }
  | { kind: "wrong-count"; line: number; says: unknown; names: number }
  | { kind: "listed-twice"; names: string[] }
  | { kind: "names-out-of-order" };

/** One part of a line that the program fills in its own way. */
export interface Substitution {
  /** Such as "the header's number". */
  part: string;
  /** Such as "for the anti-diagonal". Empty if it is so everywhere. */
  where: string;
  /** Such as "5", or "2 too high". */
  becomes: string;
  /** The right value, if it is always the same. */
  right?: number | string;
  times: number;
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

/** About the program, from all of its outputs. Cells count from 0. */
export type ProgramFact =
  | { kind: "same-answer"; line?: AnswerLine; cases: number; wrong: number }
  | OwnLines
  | { kind: "own-print"; shape: Shape; cells: readonly number[] }
  | { kind: "own-numbers"; numbers: number[]; rule: string }
  | { kind: "own-values"; substitutions: Substitution[] }
  | {
      kind: "trait";
      trait: string;
      wrong: number;
      wrongWithTrait: number;
      right: number;
      rightWithTrait: number;
      among?: number;
    }
  | { kind: "slant"; slant: string; wrong: number; slanted: number }
  | { kind: "other-names"; outputs: number }
  | { kind: "lines-out-of-order"; wrong: number; slanted: number };

/** Seen by running the program again. */
export type RunFact =
  | { kind: "passes-if"; change: string; input: string }
  | { kind: "ignores-input" }
  | { kind: "too-slow"; endsUpTo: number; failsFrom: number }
  | { kind: "fails-midway"; hangs: boolean; answered: number; cases: number }
  | { kind: "fails-at-end"; how: "runtime-error" | "time-limit"; isRight: boolean }
  | { kind: "not-repeatable"; test: string; first: string; second: string };

export type Fact = OutputFact | ProgramFact | RunFact;
