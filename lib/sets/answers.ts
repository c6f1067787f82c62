// What becomes of each file when a set is solved.
import { type Diagnostic, type ErrorCode, InputError, type Warning } from "../input/diagnostics.js";
import type { FormatName } from "../problems/formats.js";
import { type ReadOptions, Solver } from "../solve/solver.js";
import { byName, type SetInput, type TestSet, verified } from "./set.js";

export interface FileReport {
  name: string;
  status: "solved" | "rejected" | "skipped";
  /** Null if it is skipped, or if none was named and it could not be told. */
  format: FormatName | null;
  cases: number;
  warnings: Warning[];
  warningCount: number;
  /** The path of its answer, if it is solved. */
  output?: string;
  error?: Diagnostic<ErrorCode>;
  /** Why it is skipped. */
  reason?: string;
}

/** Solves one input into `write`, which may have been given a part of the answer when the input is rejected. */
export function solveInput(input: SetInput, options: ReadOptions, write: (piece: Uint8Array) => void): FileReport {
  const solver = new Solver(options);
  const { name } = input;
  try {
    verified(input, () => {
      for (const piece of solver.read(input.content)) write(piece);
    });
    return { name, status: "solved", ...solver.summary, output: input.answerName };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const { excerpt } = error;
    return {
      name,
      status: "rejected",
      format: solver.format?.name ?? null,
      cases: 0,
      ...solver.warnings,
      error: { ...error.toJSON(), excerpt },
    };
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
