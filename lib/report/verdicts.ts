// The words for a verdict and for departures. The page shows them too, so this imports nothing that needs Node.
import { escapeControls, plural } from "../input/text.js";
import { RULINGS } from "../problems/patterns/rulings.js";
import type { Departure, Verdict } from "../verdict/verdict.js";

export const TITLES: Record<Verdict, string> = {
  accepted: "Accepted",
  "presentation-error": "Presentation error",
  "wrong-answer": "Wrong answer",
  "compile-error": "Compile error",
  "time-limit": "Time limit exceeded",
  "memory-limit": "Memory limit exceeded",
  "output-limit": "Output limit exceeded",
  "runtime-error": "Runtime error",
  "cannot-tell": "Cannot tell",
};

/** A sentence on the departures, and then one for each ruling that they are known to go against. None if there are none. */
export function departureSentences(departures: readonly Departure[]): string[] {
  const count = departures.reduce((sum, { cases }) => sum + cases.length, 0);
  if (count === 0) return [];
  const first = departures.find(({ ruling }) => ruling) ?? departures[0];
  const place = `case ${first.cases[0]}${first.test === undefined ? "" : ` of ${escapeControls(first.test)}`}`;
  const known = RULINGS.filter(({ id }) => departures.some(({ ruling }) => ruling === id));
  return [
    `On ${plural(count, "case")} that the statement leaves open, ${count > 1 ? "such as " : ""}${place}, the answer is not ours. That costs nothing here, but a judge may hold such cases.`,
    ...known.map(({ id, text }) => `Our ruling ${id}: ${text}`),
  ];
}
