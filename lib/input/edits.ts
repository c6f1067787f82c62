// Small changes to a file that could not be read. Each would undo one slip, and solve/repair.ts tries them.
import type { ErrorCode } from "./diagnostics.js";
import type { Reader } from "./reader.js";
import { quote } from "./text.js";

/** The words around a failure, by index. */
export interface Site {
  /** Where reading failed, and the words between which every edit lies. */
  at: number;
  start: number;
  end: number;
  /** The first word of the case that failed, and of the one before it. */
  cases: number[];
  /** The words that may hold the slip, and the first word of each line that may. */
  words: number[];
  lines: number[];
  /** If the failure is close to the start: the first word of the data, and of the titles just above it. */
  opening?: { start: number; titles: number[] };
}

/** The words from `from` up to `to`, each with the blank before it, give way to `text`. */
export type Change = [from: number, to: number, text: string];

export interface Edit {
  change: Change;
  /** A count of cases to put in place of the file's own. */
  count?: number;
  /** The slip: its code, its wording, and the word to point at. Edits agree if their wording does. */
  code: ErrorCode;
  slip: string;
  at: number;
}

export const edit = (change: Change, code: ErrorCode, slip: string, at = change[0]): Edit => ({
  change,
  code,
  slip,
  at,
});

export const blankBefore = (input: Reader, index: number): string => (input.startsLine(index) ? "\n" : " ");

/** An edit need only hold for a few cases past the failure, so a higher count is no better than these. */
const SMALL_COUNTS = [1, 2, 3, 4];
const MISTYPED_COUNT = /\d|^\S{1,2}$/;

/** For a format that begins with a count of `things`: the count is wrong, lost or mistyped. */
export function* countEdits(input: Reader, { at, opening }: Site, things: string): Generator<Edit> {
  const count = `the count of ${things}`;
  if (input.total !== undefined) {
    const high = edit([at, at, ""], "ends-early", `${count} is too high, as the file holds ${input.cases - 1}`);
    yield { ...high, count: input.cases - 1, at: input.caseStart };
    const low = edit([at, at, ""], "not-a-number", `${count} is too low, as more follow`);
    for (const more of SMALL_COUNTS) yield { ...low, count: input.total + more };
  }
  if (!opening) return;
  const { start, titles } = opening;
  const counts = (from: number, to: number, slip: string): Edit[] =>
    SMALL_COUNTS.map((number) => edit([from, to, `\n${number}`], "missing-count", slip));
  if (input.lineLength(start) === 2) yield* counts(start, start + 2, `${count} is not alone on its line`);
  // A first name with no count above it passes for a title, and so does a mistyped count.
  for (const first of [start, ...titles.slice(-1)]) {
    const above = titles.includes(first - 1) ? input.text(first - 1) : "";
    if (MISTYPED_COUNT.test(above)) yield* counts(first - 1, first, `found ${quote(above)} where ${count} belongs`);
    else yield* counts(first, first, `${count} is missing above this line`);
  }
}
