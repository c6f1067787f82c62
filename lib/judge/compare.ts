import type { Grade } from "./judged.js";

const isSpace = (code: number): boolean =>
  code < 0x80 ? code === 0x20 || (code >= 0x09 && code <= 0x0d) : /\s/.test(String.fromCharCode(code));

/** Removes all white space. On a long ASCII text a loop does it several times faster than a pattern. */
export function squeeze(text: string): string {
  if (text.length < 1000 || Buffer.byteLength(text) > text.length) return text.replace(/\s+/g, "");
  const bytes = Buffer.from(text, "latin1");
  let length = 0;
  for (let i = 0; i < bytes.length; i++) if (!isSpace(bytes[i])) bytes[length++] = bytes[i];
  return bytes.toString("latin1", 0, length);
}

function equalButForSpace(one: string, other: string): boolean {
  for (let i = 0, j = 0; ; i++, j++) {
    while (i < one.length && isSpace(one.charCodeAt(i))) i++;
    while (j < other.length && isSpace(other.charCodeAt(j))) j++;
    if (i === one.length || j === other.length) return i === one.length && j === other.length;
    if (one.charCodeAt(i) !== other.charCodeAt(j)) return false;
  }
}

export const filledLines = (text: string): string[] => text.split(/[\r\n]+/).filter((line) => line.trim() !== "");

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

/** Grades an output that has been cut into one piece for each case. The last piece holds whatever is left over. */
export function gradePieces(answers: readonly string[], pieces: readonly string[]): Grade {
  let first = -1;
  let casesRight = 0;
  answers.forEach((answer, i) => {
    const piece = pieces[i] ?? "";
    if (piece === answer || equalButForSpace(piece, answer)) casesRight++;
    else if (first < 0) first = i;
  });
  const index = Math.max(first, 0);
  return { casesRight, firstWrong: { index, expected: answers[index] ?? "", found: pieces[index] ?? "" } };
}
