import { CELLS } from "../../engine/shapes.js";
import { cardAt, isInRows } from "../../input/card.js";
import { type InputError, MAX_NUMBERS_HELD, tooManyNumbers } from "../../input/diagnostics.js";
import { LOOKAHEAD, type Reader, type Reading } from "../../input/reader.js";
import { END, LARGE } from "../../input/scanner.js";
import { countWhile, isBall, isCell, lengthAbove, readBall, repeatsLineAbove } from "../../input/words.js";
import { MAX_NUMBER } from "./statement.js";

/** A number from 1 to 99 that ends its line, as in the statement. */
const isLoneCall = (input: Reader, index: number): boolean =>
  input.value(index) > 0 && input.value(index) < LARGE && input.startsLine(index + 1);

const standsAlone = (input: Reader, index: number): boolean => input.startsLine(index) && isLoneCall(input, index);

/** Whether a card, its calls and its 0 lie within sight from a word on. */
export function holdsWholeCase(input: Reader, card: number): boolean {
  if (countWhile(input, card, isCell) < CELLS) return false;
  return input.value(card + CELLS + countWhile(input, card + CELLS, isBall, LOOKAHEAD - 2 * CELLS)) === 0;
}

export const missingZero = (number: number): string =>
  `a card begins here, but case ${number} has no closing 0 above it`;

/** Past this many calls the repeats are dropped, unless the judge wants them, so that memory stays bounded. */
const LONG_LIST = 4096;

/** Takes calls up to their 0, which it leaves, or up to the end of the file. */
export function* readCalls(input: Reader): Reading<number[]> {
  let calls: number[] = [];
  const what = (): string => `${input.label()}, calls`;

  yield* input.repeat(() => {
    while (input.hasWordsAhead && isLoneCall(input, input.at) && calls.length < LONG_LIST)
      calls.push(input.value(input.at++));
    const { at } = input;
    if (input.startsLine(at) && !input.startsLine(at + 1)) refuseCard(input, calls.length);
    if (input.value(at) === 0 || input.value(at) === END) return false;
    calls.push(readBall(input, what, MAX_NUMBER));
    if (calls.length > LONG_LIST && !input.isRecording) calls = [...new Set(calls)];
    if (calls.length > MAX_NUMBERS_HELD) throw tooManyNumbers();
    return true;
  });
  return calls;
}

/** Looks at a line of several calls, as a card among the calls means that the 0 was forgotten. */
function refuseCard(input: Reader, calls: number): void {
  const { at } = input;
  const card = cardAt(input, at);
  const { start } = card;
  const width = input.lineLength(start);
  if (width !== 5 && width !== CELLS) return;
  const widthAbove = lengthAbove(input, at, CELLS + 1);
  const suspicion = (what: string): InputError =>
    input.error("card-among-calls", at, `these numbers stand among the calls, but look like ${what}`);

  // The case's last five calls and the next card's first four rows are no card.
  const closesCase = start === at && input.value(start + 4) === 0 && isInRows(input, cardAt(input, start + 5));
  const inRows = isInRows(input, card) && !closesCase;
  const next = start + CELLS;
  const onOneLine = width === CELLS && input.value(next - 1) !== 0 && isBall(input, next);
  const callsFollow = isBall(input, next) && (input.lineLength(next) > 5 || standsAlone(input, next + 1));
  // Calls may be written five or 25 to a line, so it takes a change of layout to show a card.
  const isCard = calls > 0 ? (inRows || onOneLine) && widthAbove !== width : inRows && callsFollow;
  // A closing 0 would end its line.
  const zero = start + countWhile(input, start, isBall);
  const hasFreeCell = isCard && zero < next && !input.startsLine(zero + 1);
  const isBelowLoneCalls = widthAbove === 1 && calls > 1 && input.startsLine(at - 2);
  if (inRows && (start > at || isBelowLoneCalls || hasFreeCell)) {
    throw input.error("missing-zero", at, missingZero(input.case));
  }
  if (isCard) throw suspicion(`a card; check that ${input.label()} has its closing 0`);
  if (calls === 0 && width === 5 && isSixthRow(input, start)) throw suspicion(`a sixth row of ${input.label()}`);
}

/** Five numbers below a card are a row too many if a row is there twice, or if the calls go on in another layout. */
function isSixthRow(input: Reader, start: number): boolean {
  const belowRows = input.startsLine(start - 5) && input.lineLength(start - 5) === 5;
  if (belowRows && [0, 5, 10, 15, 20].some((back) => repeatsLineAbove(input, start - back))) return true;
  if (input.value(start + 4) === 0) return false;
  return countWhile(input, start + 5, standsAlone) >= 2 || (belowRows && input.lineLength(start + 5) > 6);
}
