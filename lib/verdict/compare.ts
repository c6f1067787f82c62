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
