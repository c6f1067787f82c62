// The sentences around a diagnosis. The page shows them too, so this imports nothing that needs Node.
import type { Cause, Diagnosis } from "../diagnosis/diagnosis.js";

export function causesHeading({ causes, certain }: Diagnosis): string {
  if (!certain) return causes.length > 1 ? "The causes may be" : "The cause may be";
  return causes.length > 1 ? "Causes" : "Cause";
}

export function alternativesHeading({ causes, certain }: Diagnosis): string {
  const opening = causes.length > 0 ? "Another cause" : "The cause";
  return `${opening} ${certain ? "is" : "may be"} one of these, which the input cannot tell apart`;
}

export const MOST_ALTERNATIVES = 6;
export const moreAlternatives = (count: number): string => `or one of ${count} more`;

/** What to say beneath causes that are not certain. Each way in adds how to get the file. */
export const NOT_PROVEN = "These answers do not prove that. The hard test file can tell.";

export const rulingNote = ({ ruling }: Cause): string | undefined =>
  ruling && `This is our ruling ${ruling}, not the statement's; an online judge may accept your program.`;

/** The words above a wrong case's `input`. */
export function inputHeading({ inputCases, isWholeInput }: { inputCases: number; isWholeInput: boolean }): string {
  if (isWholeInput) return "The whole input, as no part of it is sure to fail alone";
  return inputCases === 1 ? "That case as an input of its own" : `An input of ${inputCases} cases that shows the fault`;
}

export const NO_SMALLER_INPUT =
  'It may be wrong only among the other cases. "bingo-judge test" finds the smallest input that fails.';
