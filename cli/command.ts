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

export type Run = (files: string[], flags: Flags) => number | Promise<number>;

/** The value of a flag that takes a whole number. */
export function wholeNumber(flag: string, text: string | undefined, min: number): number | undefined {
  if (text === undefined) return undefined;
  if (!/^\d+$/.test(text) || Number(text) < min) throw new Error(`--${flag} needs a whole number from ${min} up`);
  return Number(text);
}

/** The CPU seconds that a program may take on each test. Undefined leaves it to the size of the test. */
export function timeLimit(flags: Flags): number | undefined {
  if (flags["time-limit"] === undefined) return undefined;
  const seconds = Number(flags["time-limit"]);
  if (!(seconds > 0 && seconds <= 3600)) throw new Error("--time-limit needs a number of seconds above 0, up to 3600");
  return seconds;
}
