// What a diagnosis gives its caller.
import type { Mistake } from "../engine/program.js";

export interface Cause {
  id: string;
  advice: string;
  /** The id of our ruling, if the statement does not settle the point. */
  ruling?: string;
}

export const causeOf = ({ id, advice, ruling }: Mistake): Cause => ({ id, advice, ...(ruling && { ruling }) });

export const FINDING_CODES = [
  "extra-text",
  "wrong-text",
  "white-space",
  "stops-early",
  "missing-answer",
  "too-long",
  "wrong-count",
  "wrong-order",
  "wrong-cases",
  "not-text",
  "common-trait",
  "failing-case",
  "unexplained",
  "out-of-time",
  "same-answer",
  "own-lines",
  "own-numbers",
  "own-values",
  "passes-if",
  "ignores-input",
  "crash-at-end",
  "too-slow",
  "not-repeatable",
] as const;

/** A fact about a program's outputs, true whatever its cause. */
export interface Finding {
  code: (typeof FINDING_CODES)[number];
  message: string;
  line?: number;
  /** For `own-lines`: the names of the shapes that do not win, and the cells that do, as [row, column] from 1. */
  missing?: string[];
  extra?: [number, number][][];
  /** For `own-numbers`. */
  numbers?: number[];
  /** For `passes-if`: the input that the program passed. */
  input?: string;
}

export interface Diagnosis {
  /**
   * The fewest known mistakes that together give the outputs, or the part of them that an `unexplained` finding states.
   * Where rival sets do, only what all of them share.
   */
  causes: Cause[];
  /** What each rival set adds to `causes`. Empty unless the inputs cannot tell them apart. */
  alternatives: Cause[][];
  /** False if the outputs are too few, or too like those of any broken program, to prove the causes. True if none is named. */
  certain: boolean;
  findings: Finding[];
}

export const noDiagnosis = (): Diagnosis => ({ causes: [], alternatives: [], certain: true, findings: [] });
