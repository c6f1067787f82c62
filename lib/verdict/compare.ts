// The one comparer of two texts.
import type { OutputVerdict } from "./verdict.js";

/** Words are split, never joined: "1 4" is not "14". */
export function compare(expected: string, found: string): OutputVerdict {
  if (found === expected) return "accepted";
  return haveSameWords(expected, found) ? "presentation-error" : "wrong-answer";
}

function isSpaceAt(text: string, at: number): boolean {
  const code = text.charCodeAt(at);
  return code > 0x7f ? /\s/.test(text[at]) : code === 0x20 || (code >= 0x09 && code <= 0x0d);
}

/** It walks both texts, as splitting a long one takes many times its memory. */
function haveSameWords(a: string, b: string): boolean {
  for (let i = 0, j = 0; ; i++, j++) {
    const [fromA, fromB] = [i, j];
    while (isSpaceAt(a, i)) i++;
    while (isSpaceAt(b, j)) j++;
    if (i === a.length || j === b.length) return i === a.length && j === b.length;
    const breaksAlike = fromA === 0 || i > fromA === j > fromB;
    if (!breaksAlike || a[i] !== b[j]) return false;
  }
}

/** The first line on which two texts differ. Each side keeps its newline, and is null past the end of its text. */
export interface Difference {
  line: number;
  expected: string | null;
  found: string | null;
}

const MAX_SHOWN = 2000;

/** Bounds a piece of the user's output that goes into a result. */
export const clip = (text: string): string => (text.length > MAX_SHOWN ? `${text.slice(0, MAX_SHOWN)}…` : text);

export function firstDifference(expected: string, found: string): Difference {
  let line = 1;
  let start = 0;
  for (let i = 0; i < expected.length && expected[i] === found[i]; i++) {
    if (expected[i] !== "\n") continue;
    line++;
    start = i + 1;
  }
  const lineIn = (text: string): string | null =>
    start >= text.length ? null : clip(text.slice(start, text.indexOf("\n", start) + 1 || undefined));
  return { line, expected: lineIn(expected), found: lineIn(found) };
}
