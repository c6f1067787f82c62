// What becomes of each file when a set is solved.
import { type Diagnostic, type ErrorCode, InputError, type Warning } from "../input/diagnostics.js";
import type { FormatName } from "../problems/formats.js";
import { type ReadOptions, Solver } from "../solve/solver.js";
import { byName, type SetInput, type TestSet, verified } from "./set.js";

export interface FileReport {
  name: string;
  /** Its name in the zip is not UTF-8, and was read as CP437. */
  garbled?: true;
  status: "solved" | "rejected" | "skipped";
  /** Null if it is skipped, or if none was named and it could not be told. */
  format: FormatName | null;
  cases: number;
  warnings: Warning[];
  warningCount: number;
  /** The path of its answer, if it is solved. */
  output?: string;
  /** The path that its answer would have had, if another input's answer had not taken it. */
  renamedFrom?: string;
  error?: Diagnostic<ErrorCode>;
  /** Why it is skipped. */
  reason?: string;
}

/**
 * Solves one input into `write`, which must copy what it keeps. It may have been given a part of the answer when the
 * input is rejected.
 */
export function solveInput(input: SetInput, options: ReadOptions, write: (piece: Uint8Array) => void): FileReport {
  const solver = new Solver(options);
  const { name, garbled, answerName, renamedFrom } = input;
  try {
    verified(input, () => {
      for (const piece of solver.read(input.content)) write(piece);
    });
    return { name, garbled, status: "solved", ...solver.summary, output: answerName, renamedFrom };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const [format, fault] = [solver.format?.name ?? null, { ...error.toJSON(), excerpt: error.excerpt }];
    return { name, garbled, status: "rejected", format, cases: 0, ...solver.warnings, error: fault };
  }
}

/** The reports of a set's inputs, with one for each other file, in the order of their names. */
export const withSkipped = (reports: FileReport[], { skipped }: TestSet): FileReport[] =>
  byName([
    ...reports,
    ...skipped.map(
      (file): FileReport => ({ ...file, status: "skipped", format: null, cases: 0, warnings: [], warningCount: 0 }),
    ),
  ]);
