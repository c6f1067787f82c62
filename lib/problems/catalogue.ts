// The judge's list. It is apart from formats.ts so that solving does not load it.
import { type FormatName, formatNamed } from "./formats.js";
import { patterns } from "./patterns/problem.js";
import { players } from "./players/problem.js";
import type { Problem } from "./problem.js";
import { traditional } from "./traditional/problem.js";

export const PROBLEMS: Record<FormatName, Problem> = { traditional, patterns, players };

/**
 * The catalogue of a format's known mistakes.
 * @example
 * for (const { id, advice } of knownMistakes("players")) console.log(id, advice);
 */
export const knownMistakes = (format: string): { id: string; advice: string }[] =>
  PROBLEMS[formatNamed(format).name].mistakes.map(({ id, advice }) => ({ id, advice }));
