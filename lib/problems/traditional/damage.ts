// Why a traditional file could not be read. A card is known by its columns, so games can be told apart in any layout.
import { CELLS, CENTRE, columnOf } from "../../engine/shapes.js";
import { cardAt, isInRows, wordOf } from "../../input/card.js";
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
import { listed } from "../../input/text.js";
import { ballValue, isWholeNumber } from "../../input/words.js";
import { except, range } from "../common/random.js";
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
  const has = `${label} has ${balls.length} balls, not ${BALLS}`;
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
  return input.error(
    "row-length",
    start,
    `${label}: the card has ${length - BALLS} numbers; it needs ${CELLS - 1}, as the centre is free`,
  );
}

export function diagnose(input: Reader, failure: Failure): InputError | undefined {
  const { caseStart: start, cases: game } = input;
  const { code } = failure.error;
  if (game === 0 || code === "not-a-number" || code === "out-of-range") return undefined;
  if (input.value(start) === END)
    return adding(failure, `the count of games is too high, as the file holds ${game - 1}`);

  const doubled = doubledLine(input, start, failure.at);
  if (doubled !== undefined) return doubledLineError(input, doubled, doubled === start ? game - 1 : game);

  if (isCard(input, start)) {
    const first = afterCard(input, start);
    const balls = ballsFrom(input, first);
    if (code === "ends-early")
      return balls.length > 0
        ? adding(failure, `it has ${balls.length} balls, and ${lacks(missingFrom(balls))}`)
        : undefined;
    return (
      wrongBallCount(input, first, game) ??
      (balls.length === BALLS ? adding(failure, `the game ${lacks(missingFrom(balls))}`) : undefined)
    );
  }

  const afterFourRows = [19, 20]
    .map((words) => start + words)
    .find((at) => input.startsLine(at) && areAllBalls(ballsFrom(input, at)));
  if (input.lineLength(start) === 5 && afterFourRows !== undefined) return lostRowError(input, afterFourRows, 4);

  // The game before may have taken the start of this card for its last balls, or have left some over.
  const before = game > 1 ? ballsFrom(input, start - BALLS).length : BALLS;
  const next = start - BALLS + before;
  if (
    before !== BALLS &&
    isCard(input, next) &&
    (input.startsLine(next) || !input.startsLine(start)) &&
    before < 2 * BALLS
  ) {
    if (before < BALLS || missingFrom(ballsFrom(input, start)).length > 0)
      return wrongBallCount(input, start - BALLS, game - 1);
  }
  return input.lineLength(start) > 7 || !input.startsLine(start) ? wrongLength(input, start, input.label()) : undefined;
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
