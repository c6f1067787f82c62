import type { Verdict } from "../lib/verdict/verdict.js";
import type { Flags } from "./options.js";

/** testlib's exit codes. */
export const EXIT = { done: 0, wrong: 1, presentation: 2, failed: 3 } as const;

const EXIT_FOR: Partial<Record<Verdict, number>> = {
  accepted: EXIT.done,
  "presentation-error": EXIT.presentation,
  "cannot-tell": EXIT.failed,
};

export const exitCodeOf = (verdict: Verdict): number => EXIT_FOR[verdict] ?? EXIT.wrong;

export type RunCommand = (files: string[], flags: Flags) => number | Promise<number>;
