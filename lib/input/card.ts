// Reads a card in any layout whose meaning is certain. Rows are never repaired by shifting numbers.
import { FREE, HIGHEST } from "../engine/rules.js";
import { CELLS, CENTRE, rowOf } from "../engine/shapes.js";
import type { Reader } from "./reader.js";
import { END } from "./scanner.js";
import { plural, quote } from "./text.js";
import { afterHeading, isFreeWord, isName, matches, numberError } from "./words.js";

export interface CardRules {
  /** The range of a cell. If it starts at 0, the word FREE may stand for 0. */
  min: number;
  max: number;
  /** The centre is free, and is left out or written as a mark. */
  freeCentre: boolean;
  /** A number that is on the card twice gets a warning. */
  distinct: boolean;
  /** What follows the card could not be read if the card had lost or gained a number. */
  confirmed: boolean;
}

/** Where a card's words are: `length` is 24 if the centre is left out. */
export interface CardWords {
  start: number;
  length: number;
}

/** The statement has "rows". A card in "one run" shares a line with other numbers, or wraps. */
export type Layout = "rows" | "one line" | "one run" | "one to a line" | "uneven rows";

export interface Card extends CardWords {
  cells: number[];
  layout: Layout;
}

/** Lines this long are not rows with a number too many: the card is written in one run. */
const RUN_ON = 8;
/** A line's words are counted no further. */
const LONG_LINE = 100;
const ROW_STARTS = [0, 5, 10, 15, 20];

const isCentreMark = (input: Reader, index: number): boolean =>
  input.value(index) === FREE || isFreeWord(input, index) || matches(input, index, /^(fs|\*)$/i);

/** Where the card is that begins at a word, or below a heading there. */
export function cardAt(input: Reader, index: number, freeCentre = false): CardWords {
  const start = afterHeading(input, index);
  return { start, length: freeCentre && !isCentreMark(input, start + CENTRE) ? CELLS - 1 : CELLS };
}

/** The word that a cell comes from. */
export const wordOf = ({ start, length }: CardWords, cell: number): number =>
  start + cell - (cell > CENTRE && length < CELLS ? 1 : 0);

const widthOf = ({ length }: CardWords, row: number): number => (row === 2 && length < CELLS ? 4 : 5);

export const isInRows = (input: Reader, card: CardWords): boolean =>
  ROW_STARTS.every((cell, row) => input.lineLength(wordOf(card, cell), 6) === widthOf(card, row));

export function readCard(input: Reader, rules: CardRules): Card {
  const words = cardAt(input, input.at, rules.freeCentre);
  const layout = isInRows(input, words) ? "rows" : layoutOf(input, words);
  const cells: number[] = [];
  for (let cell = 0; cell < CELLS; cell++) {
    if (layout === "uneven rows" && cell % 5 === 0) checkRow(input, rules, words, rowOf(cell));
    cells.push(rules.freeCentre && cell === CENTRE ? FREE : cellAt(input, rules, wordOf(words, cell), rowOf(cell)));
  }
  const card = { start: words.start, length: words.length, cells, layout };
  if (layout === "one run") checkRun(input, rules, card);
  if (rules.distinct) warnOfRepeats(input, card);
  input.at = card.start + card.length;
  return card;
}

function layoutOf(input: Reader, { start, length }: CardWords): Layout {
  if (input.startsLine(start) && input.lineLength(start, length + 1) === length) return "one line";
  const lines: number[] = [];
  for (let index = start; index < start + length; index++) {
    if (input.startsLine(index) && input.value(index) !== END) lines.push(input.lineLength(index, RUN_ON));
  }
  if (lines.every((words) => words === RUN_ON)) return "one run";
  return input.lineLength(start) <= 1 && lines.every((words) => words === 1) ? "one to a line" : "uneven rows";
}

function cellAt(input: Reader, { min, max }: CardRules, index: number, row: number): number {
  const value = input.value(index);
  if (value >= min && value <= max) return value;
  if (min === FREE && isFreeWord(input, index)) return FREE;
  throw numberError(input, index, `${input.label()}, row ${row + 1}`, min, max);
}

function checkRow(input: Reader, rules: CardRules, card: CardWords, row: number): void {
  const index = wordOf(card, row * 5);
  const [found, needed] = [input.lineLength(index, LONG_LINE), widthOf(card, row)];
  const isCutShort = found < needed && input.value(index + found) === END;
  if (found === needed || isCutShort) return;

  const where = `${input.label()}, row ${row + 1}`;
  // A bad word explains a wrong length better than the length does.
  for (let i = index; i < index + found; i++) {
    if (rules.freeCentre && isCentreMark(input, i)) continue;
    if (i === index + needed && isName(input, i) && !isFreeWord(input, i)) {
      throw input.error("not-a-number", i, `${where} goes on with ${quote(input.text(i))} after its ${needed} numbers`);
    }
    cellAt(input, rules, i, row);
  }
  const reason = needed === 4 ? ", as the centre is free" : "";
  const whole = row === 0 && found >= RUN_ON ? `, or ${card.length} for a card on one line` : "";
  const length = found === LONG_LINE ? `${found} or more numbers` : plural(found, "number");
  throw input.error("row-length", index, `${where} has ${length}; it needs ${needed}${reason}${whole}`);
}

/** A card on one line that spills onto the next, or leaves one number over, may have lost or gained a number. */
function checkRun(input: Reader, { confirmed }: CardRules, { start, length }: Card): void {
  const onLine = input.lineLength(start, length + 2);
  const oneOver = onLine === length + 1 && input.startsLine(start) && input.value(start + length) !== FREE;
  if (onLine >= length && !oneOver) return;
  const found = `${input.label()} has ${plural(onLine, "number")} on its first line`;
  if (!confirmed) throw input.error("card-layout", start, `${found}; a card needs ${length} there, or 5 in each row`);
  input.warn("card-layout", start, () => `${found}, and the next ${length} in the file are taken as the card`);
}

const onCard = new Uint8Array(HIGHEST + 1);

function warnOfRepeats(input: Reader, card: Card): void {
  onCard.fill(0);
  for (let cell = 0; cell < CELLS; cell++) {
    const number = card.cells[cell];
    if (onCard[number]++ === 0) continue;
    input.warn("repeated-number", wordOf(card, cell), () => `${input.label()}: ${number} is on the card twice`);
  }
}
