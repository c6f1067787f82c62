// The edits that undo the slips of any format: a word or line too many or too few, and a line break lost or added.
import { range } from "../engine/numbers.js";
import { blankBefore, type Edit, edit, type Site } from "../input/edits.js";
import type { Reader } from "../input/reader.js";
import { END, LARGE } from "../input/scanner.js";
import { quote } from "../input/text.js";
import { countWhile, isBall, isCell, LONG_RUN, repeatsLineAbove } from "../input/words.js";

/** A line of more words is no slip of the hand. */
const LONGEST_SLIP = 30;
/** The middle row of a card with a free centre has four numbers. */
const ROW_WIDTHS = [4, 5];

export function* commonEdits(input: Reader, { at, lines, words }: Site): Generator<Edit> {
  const sound: number[] = [];
  for (const line of lines) {
    const length = input.lineLength(line, LONG_RUN);
    const isAllCells = countWhile(input, line, isCell) >= length;
    const isRow = isAllCells && ROW_WIDTHS.includes(length);
    if (isRow) yield* [line, line + length].flatMap((index) => lostRow(index, line));
    if (length > 0 && length < LONG_RUN) yield* lineEdits(input, line, length, isRow);
    // Leaving out the words of lines that look right spares most of the trials.
    if (line !== at && isAllCells && (isRow || length === 1)) sound.push(...range(line, line + length - 1));
  }
  for (const word of words) if (word === at || !sound.includes(word)) yield* wordEdits(input, word);
}

const lostRow = (index: number, row: number): Edit[] =>
  ROW_WIDTHS.map((width) =>
    edit([index, index, `\n${"1 ".repeat(width)}`], "row-length", "this card has only 4 of its 5 rows", row),
  );

function* lineEdits(input: Reader, line: number, length: number, isRow: boolean): Generator<Edit> {
  const drop = (code: Edit["code"], slip: string): Edit => edit([line, line + length, ""], code, slip);
  const text = quote(Array.from({ length }, (_, i) => input.text(line + i)).join(" "));
  yield edit([line, line + 1, ` ${input.text(line)}`], "row-length", `${text} belongs at the end of the line above`);
  if (repeatsLineAbove(input, line)) yield drop("doubled-line", "this line repeats the one above it");
  else if (!isRow && length <= LONGEST_SLIP) yield drop("stray-line", `the line ${text} does not belong here`);
  // Without its FREE cell, a card could pass for the calls of the case above.
  else if (isRow && countWhile(input, line, isBall) >= length) yield drop("row-length", "this card has a row too many");
}

function* wordEdits(input: Reader, at: number): Generator<Edit> {
  yield edit([at, at, " 1"], "row-length", "a number is missing near here", Math.max(at - 1, 0));
  if (input.value(at) === END) return;
  const [word, blank] = [input.text(at), blankBefore(input, at)];
  const rewrite = (text: string, slip: string): Edit => edit([at, at + 1, text], "row-length", slip);
  const isNumber = input.value(at) < LARGE;
  if (!input.startsLine(at)) yield rewrite(`\n${word}`, `a line break is missing after ${quote(input.text(at - 1))}`);
  if (!input.startsLine(at) || !input.startsLine(at + 1)) {
    yield rewrite(blank, isNumber ? "there is a number too many near here" : `${quote(word)} does not belong here`);
  }
  // One of two words that ran together is a number, of one or two digits.
  for (const cut of isNumber ? [] : new Set([1, 2, word.length - 2, word.length - 1])) {
    if (cut < 1 || cut >= word.length || !/\d/.test(word[cut - 1] + word[cut])) continue;
    yield rewrite(`${blank}${word.slice(0, cut)}\n${word.slice(cut)}`, `a line break is missing within ${quote(word)}`);
  }
}
