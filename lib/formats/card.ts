import { FREE } from "../engine/game.js";
import { CELLS, CENTRE, columnOf, rowOf } from "../engine/patterns.js";
import type { Reader } from "../input/reader.js";
import { plural } from "../input/text.js";
import { END, FIRST, VALUE } from "../input/tokens.js";
import { afterHeading, isFreeWord, matches, numberError } from "../input/words.js";

export interface CardRules {
  /** The range of a cell. If it starts at 0, the word FREE may stand for 0. */
  min: number;
  max: number;
  /** The centre is free, and is left out or written as a mark. */
  freeCentre: boolean;
  /** A number that is on the card twice gets a warning. */
  distinct: boolean;
  /** Set if the statement gives each column this many numbers of its own. */
  perColumn?: number;
}

/** Lines this long are not rows with a number too many: the card is written in one run. */
const RUN_ON = 8;

export const isCentreMark = (input: Reader, index: number): boolean =>
  input.value(index) === FREE || matches(input, index, /^(fs|free|\*)$/i);

/** Reads cards in any layout whose meaning is certain. Rows are never repaired by shifting numbers. */
export class CardReader {
  private readonly skipped: number;
  /** For each cell, the lowest token (flag and value) that the statement allows; the highest is `span` above it. */
  private readonly lowest: Uint8Array;
  private readonly span: number;
  private start = 0;
  private length = 0;
  /** For each number, the stamp of the last card that held it. Stamps are new each time, so it is never cleared. */
  private readonly seenOn = new Int32Array(100);
  private stamp = 0;

  constructor(
    private readonly input: Reader,
    private readonly rules: CardRules,
    /** Names the current case, as in "game 2 of 5". */
    private readonly label: () => string,
  ) {
    const { min, max, freeCentre, perColumn } = rules;
    this.skipped = freeCentre ? CENTRE : -1;
    this.span = perColumn === undefined ? max - min : perColumn - 1;
    this.lowest = new Uint8Array(CELLS).map(
      (_, cell) => (columnOf(cell) === 0 ? FIRST : 0) + min + columnOf(cell) * (perColumn ?? 0),
    );
  }

  /** Takes a card, and tells whether it is just as the statement demands. */
  read(card: Uint8Array): boolean {
    const plain = this.readAsInStatement(card);
    if (!plain) this.readAnyLayout(card);
    this.input.at = this.start + this.length;
    return plain;
  }

  /** The token that a cell of the last card came from. */
  indexOf(cell: number): number {
    return this.start + cell - (cell > CENTRE && this.length < CELLS ? 1 : 0);
  }

  /** The tight loop. One comparison checks a cell's range and that it starts a line exactly when its row does. */
  private readAsInStatement(card: Uint8Array): boolean {
    const { tokens, at } = this.input;
    const { skipped, lowest, span, seenOn } = this;
    this.stamp = (this.stamp + 1) | 0;
    const { stamp } = this;
    const { distinct } = this.rules;
    let index = at;
    // It reads two ahead, for the reason given in Game.callRun.
    for (let cell = 0, next = tokens[at], afterNext = tokens[at + 1]; cell < CELLS; cell++) {
      if (cell === skipped) continue;
      const token = next & (FIRST | VALUE);
      next = afterNext;
      afterNext = tokens[++index + 1];
      const value = token & VALUE;
      if ((token - lowest[cell]) >>> 0 > span) return false;
      card[cell] = value;
      if (!distinct) continue;
      if (seenOn[value] === stamp) return false;
      seenOn[value] = stamp;
    }
    this.start = at;
    this.length = index - at;
    return (tokens[index] & FIRST) !== 0;
  }

  private readAnyLayout(card: Uint8Array): void {
    const { input, rules } = this;
    this.start = afterHeading(input, input.at);
    this.length = rules.freeCentre && !isCentreMark(input, this.start + CENTRE) ? CELLS - 1 : CELLS;

    const lines: number[] = [];
    for (let index = this.start; index < this.start + this.length; index++) {
      if (input.startsLine(index) && input.value(index) !== END) lines.push(input.lineLength(index));
    }
    const oneToALine = input.lineLength(this.start) <= 1 && lines.every((length) => length === 1);
    const runOn = lines.every((length) => length >= RUN_ON);

    for (let cell = 0; cell < CELLS; cell++) {
      if (cell % 5 === 0 && !oneToALine && !runOn) this.checkRow(cell);
      if (cell !== this.skipped) card[cell] = this.valueAt(this.indexOf(cell), rowOf(cell));
    }
    if (runOn) this.warnOfOddRun();
    if (rules.distinct) this.warnOfRepeats(card);
  }

  private warnOfRepeats(card: Uint8Array): void {
    const { seenOn } = this;
    this.stamp = (this.stamp + 1) | 0;
    for (let cell = 0; cell < CELLS; cell++) {
      const number = card[cell];
      if (seenOn[number] === this.stamp) {
        this.input.warn("repeated-number", this.indexOf(cell), () => `${this.label()}: ${number} is on the card twice`);
      }
      seenOn[number] = this.stamp;
    }
  }

  private valueAt(index: number, row: number): number {
    const { input } = this;
    const { min, max } = this.rules;
    const value = min === FREE && isFreeWord(input, index) ? FREE : input.value(index);
    if (value < min || value > max) throw numberError(input, index, `${this.label()}, row ${row + 1}`, min, max);
    return value;
  }

  private checkRow(firstCell: number): void {
    const { input } = this;
    const index = this.indexOf(firstCell);
    const row = rowOf(firstCell);
    const found = input.lineLength(index);
    const needed = row === 2 && this.length < CELLS ? 4 : 5;
    if (found === needed || found === 0) return;

    // A bad word explains a wrong length better than the length does.
    for (let i = index; i < index + found; i++) {
      if (!(this.rules.freeCentre && isCentreMark(input, i))) this.valueAt(i, row);
    }
    const reason = needed === 4 ? ", as the centre is free" : "";
    const whole = row === 0 && found >= RUN_ON ? `, or ${this.length} for a card on one line` : "";
    const message = `${this.label()}, row ${row + 1} has ${plural(found, "number")}; it needs ${needed}${reason}${whole}`;
    throw input.error("row-length", index, message);
  }

  /** A card on one line that spills onto the next, or leaves one number over, has probably lost or gained a number. */
  private warnOfOddRun(): void {
    const { input, start, length } = this;
    const onLine = input.lineLength(start);
    const oneOver = onLine === length + 1 && input.startsLine(start) && input.value(start + length) !== FREE;
    if (onLine >= length && !oneOver) return;
    const message = `has ${plural(onLine, "number")} on its first line, and the next ${length} in the file are taken as the card`;
    input.warn("card-layout", start, () => `${this.label()} ${message}`);
  }
}
