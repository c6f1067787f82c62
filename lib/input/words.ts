import type { InputError } from "./diagnostics.js";
import type { Reader } from "./reader.js";
import { END, LARGE, WORD } from "./scanner.js";
import { decode, quote } from "./text.js";

export const LETTERS = "BINGO";
export const LOST_SPACES = "spaces or line breaks may have been lost, as happens with a PDF or `curl -d`";

export const matches = (input: Reader, index: number, word: RegExp): boolean =>
  input.value(index) === WORD && word.test(input.text(index));

export const isWholeNumber = (input: Reader, index: number): boolean => input.value(index) <= LARGE;
export const isFreeWord = (input: Reader, index: number): boolean => matches(input, index, /^free([ _-]?space)?$/i);

/** The number of a ball written as `10` or `B10`; for anything else, a value above 99. */
export function ballValue(input: Reader, index: number): number {
  const value = input.value(index);
  const lettered = value === WORD && /^[BINGO]-?0*\d\d?$/i.test(input.text(index));
  return lettered ? Number(input.text(index).replace(/\D/g, "")) : value;
}

export const isBall = (input: Reader, index: number): boolean =>
  input.value(index) > 0 && ballValue(input, index) < LARGE;
export const isCell = (input: Reader, index: number): boolean => input.value(index) < LARGE || isFreeWord(input, index);

/** Lines and runs of words are measured no further. */
export const LONG_RUN = 200;

type Kind = (input: Reader, index: number) => boolean;

/** How many words in a row, from `index` on, are of a kind. */
export function countWhile(input: Reader, index: number, isKind: Kind, most = LONG_RUN): number {
  let count = 0;
  while (count < most && isKind(input, index + count)) count++;
  return count;
}

/** The number of words before `index` that share a line with the last of them, counted up to `limit`. */
export function lengthAbove(input: Reader, index: number, limit: number): number {
  let length = 1;
  while (length < limit && !input.startsLine(index - length)) length++;
  return length;
}

/** Whether the line that begins at a word is the same as the line above it. */
export function repeatsLineAbove(input: Reader, index: number): boolean {
  const length = input.lineLength(index, LONG_RUN);
  if (!input.startsLine(index) || length === 0 || length === LONG_RUN) return false;
  if (index - length < input.scanner.oldest || lengthAbove(input, index, length + 1) !== length) return false;
  for (let i = index; i < index + length; i++) if (input.text(i - length) !== input.text(i)) return false;
  return true;
}

/** Whether a word is meant as a number, good or bad. */
export const isNumberLike = (word: string): boolean => /^([-+−]?\d*\.?\d+|[BINGO]-?\d+|free( space)?)$/i.test(word);

/** A line that is mostly numbers is data, and any other above the data is a title. */
export const isData = (words: readonly string[]): boolean => words.filter(isNumberLike).length > words.length / 2;

/** The same, of the line from `index` on. */
export const isMostlyNumbers = (input: Reader, index: number): boolean =>
  isData(
    Array.from({ length: input.lineLength(index) }, (_, i) =>
      isWholeNumber(input, index + i) ? "0" : input.text(index + i),
    ),
  );

/** Whether a word could only be a name, and not a mistyped number. */
export const isName = (input: Reader, index: number): boolean => matches(input, index, /^(?![-+−.]?\d)/);

/** The index after a card's heading, `B I N G O`, or `index` itself if there is none. */
export function afterHeading(input: Reader, index: number): number {
  if (input.value(index) !== WORD) return index;
  const spelled = [...LETTERS].every(
    (letter, i) => input.value(index + i) === WORD && input.text(index + i).toUpperCase() === letter,
  );
  return spelled ? index + LETTERS.length : index;
}

/** The error for a word that is not the number which `what` (such as "game 2, row 3") needs there. */
export function numberError(input: Reader, index: number, what: string, min: number, max: number): InputError {
  input.refuseIfTooLong(index);
  if (input.value(index) === END) return input.error("ends-early", index, `the file ends early, at ${what}`);
  const found = `${what}: found ${quote(input.text(index))} where a whole number from ${min} to ${max} belongs`;
  if (input.value(index) === WORD) return input.error("not-a-number", index, found);
  return input.error(
    "out-of-range",
    index,
    input.value(index) === LARGE && max < LARGE ? `${found}; ${LOST_SPACES}` : found,
  );
}

/** Takes a count, which may be larger than a word's value can hold. */
export function readCount(input: Reader, what: string, min: number, max: number): number {
  const count = isWholeNumber(input, input.at) ? Number(input.text(input.at)) : Number.NaN;
  if (!(count >= min && count <= max)) throw numberError(input, input.at, what, min, max);
  input.at++;
  return count;
}

/** Takes a ball from 1 to `max`. `what` names it for an error. */
export function readBall(input: Reader, what: () => string, max: number): number {
  const ball = ballValue(input, input.at);
  if (ball < 1 || ball > max) throw numberError(input, input.at, what(), 1, max);
  input.at++;
  return ball;
}

/** The error if the file turns into another encoding at a word or just after it, as when PowerShell's >> adds to it. */
export function encodingError(input: Reader, index: number): InputError | undefined {
  if (input.value(index) === END || isWholeNumber(input, index)) return undefined;
  const { bytes, length } = input.scanner;
  const text = decode(bytes, input.startOf(index), Math.min(input.startOf(index) + 60, length));
  // Read as UTF-16, each two ASCII characters make one that is not.
  const isAscii = input.isUtf16 && /^[\d \r\na-z]{16}/.test(Buffer.from(text, "utf16le").toString("latin1"));
  if (!isAscii && !/^[^\n]{0,24}?([ -~\r\n]\0){4}/.test(text)) return undefined;
  const change = `the encoding changes to ${isAscii ? "UTF-8 or ASCII" : "UTF-16"} here`;
  return input.error("not-text", index, `${change}, as when PowerShell's >> adds to a file; save all of it as UTF-8`);
}
