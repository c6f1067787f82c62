// Why a traditional file could not be read. A card is known by its columns, so games can be told apart in any layout.

import { except, range } from "../../engine/numbers.js";
import { CELLS, CENTRE, columnOf } from "../../engine/shapes.js";
import { cardAt, hasUnevenRows, isInRows, wordOf } from "../../input/card.js";
import {
  adding,
  doubledLine,
  doubledLineError,
  type Failure,
  lostRowError,
  missingCount,
  type Opening,
} from "../../input/damage.js";
import type { InputError } from "../../input/diagnostics.js";
import type { Reader } from "../../input/reader.js";
import { END, LARGE } from "../../input/scanner.js";
import { listed, plural } from "../../input/text.js";
import { ballValue, isWholeNumber } from "../../input/words.js";
import { BALLS, homeColumn } from "./statement.js";

/** No game with one fault has more words. */
const REACH = 250;

function fitsColumns(input: Reader, index: number): boolean {
  const card = cardAt(input, index, true);
  for (let cell = 0; cell < CELLS; cell++) {
    if (cell !== CENTRE && homeColumn(input.value(wordOf(card, cell))) !== columnOf(cell)) return false;
  }
  return true;
}

/** A made-up card is known by its rows, unless they could be balls written five to a line. */
function isCard(input: Reader, index: number): boolean {
  const card = cardAt(input, index, true);
  const inRows = input.startsLine(index) && isInRows(input, card);
  return fitsColumns(input, index) || (inRows && input.lineLength(card.start + card.length) > 5);
}

const afterCard = (input: Reader, index: number): number => {
  const { start, length } = cardAt(input, index, true);
  return start + length;
};

/** The balls from a word up to the next card, or up to anything that is no ball. */
function ballsFrom(input: Reader, first: number): number[] {
  const balls: number[] = [];
  for (let at = first; at < first + REACH && ballValue(input, at) < LARGE && !isCard(input, at); at++)
    balls.push(ballValue(input, at));
  return balls;
}

const missingFrom = (balls: number[]): number[] => except(range(1, BALLS), balls);
const lacks = (missing: number[]): string => `lacks ${missing.length === 1 ? "ball" : "balls"} ${listed(missing, 10)}`;
const areAllBalls = (balls: number[]): boolean => balls.length === BALLS && missingFrom(balls).length === 0;

/** The error for a game whose balls begin at `first` and are not 75. */
function wrongBallCount(
  input: Reader,
  first: number,
  number: number,
  label = input.label(number),
): InputError | undefined {
  const balls = ballsFrom(input, first);
  const after = first + balls.length;
  if (balls.length === BALLS || !(input.value(after) === END || isCard(input, after))) return undefined;
  const has = `${label} has ${plural(balls.length, "ball")}, not ${BALLS}`;
  if (balls.length === 0) return input.error("ball-count", after - 1, `${label} has no balls after its card`, number);
  if (balls.length < BALLS)
    return input.error("ball-count", after - 1, `${has}: it ${lacks(missingFrom(balls))}`, number);
  const again = balls.findIndex((ball, i) => balls.indexOf(ball) < i);
  if (again < 0) return input.error("ball-count", first + BALLS, has, number);
  return input.error("ball-count", first + again, `${has}: ball ${balls[again]} comes twice`, number);
}

/** The error for a game that is not written in rows, and whose card has lost or gained a number. */
function wrongLength(input: Reader, start: number, label: string): InputError | undefined {
  const length = ballsFrom(input, start).length;
  const [needed, after] = [CELLS - 1 + BALLS, start + length];
  if (length === needed || Math.abs(length - needed) > 10 || !areAllBalls(ballsFrom(input, after - BALLS)))
    return undefined;
  return cardLengthError(input, start, label, length - BALLS);
}

const cardLengthError = (input: Reader, start: number, label: string, length: number): InputError =>
  input.error("row-length", start, `${label}: the card has ${length} numbers; it needs 24, as the centre is free`);

export function diagnose(input: Reader, failure: Failure): InputError | undefined {
  const { caseStart: start, cases: game } = input;
  const { code } = failure.error;
  if (game === 0 || code === "not-a-number" || code === "out-of-range") return undefined;
  if (input.value(start) === END)
    return adding(failure, `the count of games is too high, as the file holds ${game - 1}`);

  const doubled = doubledLine(input, start, failure.at);
  if (doubled !== undefined) return doubledLineError(input, doubled, doubled === start ? game - 1 : game);
  if (isMiscountedCardLine(input, start)) return cardLengthError(input, start, input.label(), input.lineLength(start));
  if (isCard(input, start)) return code === "row-length" ? undefined : ofBalls(input, failure);
  return ofLostRow(input) ?? ofGameBefore(input) ?? ofCardInOneRun(input);
}

/** Whether a line of its own holds about a card's numbers, but not just those, above all of the balls. */
function isMiscountedCardLine(input: Reader, start: number): boolean {
  const length = input.lineLength(start);
  if (!input.startsLine(start) || Math.abs(length - CELLS) > 5) return false;
  return start + length !== afterCard(input, start) && areAllBalls(ballsFrom(input, start + length));
}

/** The card was read, and its balls were not. */
function ofBalls(input: Reader, failure: Failure): InputError | undefined {
  const first = afterCard(input, input.caseStart);
  const balls = ballsFrom(input, first);
  const missing = missingFrom(balls);
  if (failure.error.code === "ends-early") {
    return balls.length > 0
      ? adding(failure, `it has ${plural(balls.length, "ball")}, and ${lacks(missing)}`)
      : undefined;
  }
  if (balls.length !== BALLS) return wrongBallCount(input, first, input.cases);
  return missing.length > 0 ? adding(failure, `the game ${lacks(missing)}`) : undefined;
}

function ofLostRow(input: Reader): InputError | undefined {
  const start = input.caseStart;
  if (input.lineLength(start) !== 5) return undefined;
  // The middle row has four numbers.
  const balls = [start + 19, start + 20].find((at) => input.startsLine(at) && areAllBalls(ballsFrom(input, at)));
  return balls === undefined ? undefined : lostRowError(input, balls, 4);
}

/** The game before may have taken the start of this card for its last balls, or have left some over. */
function ofGameBefore(input: Reader): InputError | undefined {
  const { caseStart: start, cases: game } = input;
  if (game === 1) return undefined;
  const first = start - BALLS;
  const card = first + ballsFrom(input, first).length;
  if (card >= start + BALLS || hasUnevenRows(input, cardAt(input, card, true))) return undefined;
  if (input.startsLine(start) && !input.startsLine(card)) return undefined;
  return isCard(input, card) ? wrongBallCount(input, first, game - 1) : undefined;
}

function ofCardInOneRun(input: Reader): InputError | undefined {
  const start = input.caseStart;
  const isInOneRun = input.lineLength(start) > 10 || !input.startsLine(start);
  return isInOneRun ? wrongLength(input, start, input.label()) : undefined;
}

export function nearMiss(input: Reader, { start, titles }: Opening, isTold: boolean): InputError | undefined {
  const isCount = input.lineLength(start) === 1 && input.lineLength(start + 1) > 1;
  if (!isCount && isCard(input, start) && areAllBalls(ballsFrom(input, afterCard(input, start)))) {
    return missingCount(input, start, titles, "games", "traditional");
  }
  if (isTold || !isWholeNumber(input, start)) return undefined;
  return isCard(input, start + 1)
    ? wrongBallCount(input, afterCard(input, start + 1), 1, "game 1")
    : wrongLength(input, start + 1, "game 1");
}
