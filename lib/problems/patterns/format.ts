import { FREE, firstWin, markCard, NEVER } from "../../engine/rules.js";
import { CELLS, CENTRE, LINES_AND_CORNERS } from "../../engine/shapes.js";
import { fastCases } from "../../fast/fast.js";
import { type Card, type Layout, readCard } from "../../input/card.js";
import type { Reader, Reading } from "../../input/reader.js";
import { END, LARGE } from "../../input/scanner.js";
import { CARD_LIKE, readTail } from "../../input/tail.js";
import { quote } from "../../input/text.js";
import { afterHeading, countWhile, isBall, isCell, isMostlyNumbers, repeatsLineAbove } from "../../input/words.js";
import type { Format } from "../format.js";
import { BALLS } from "../traditional/statement.js";
import { holdsWholeCase, readCalls } from "./calls.js";
import { edits } from "./slips.js";
import { MAX_NUMBER, printAnswer } from "./statement.js";

const SAMPLE_CARD = " 1  2  3  4  5\n11 12 13 14 15\n21 22  0 24 25\n31 32 33 34 35\n91 92 93 94 95\n";

const CARD_RULES = { min: FREE, max: MAX_NUMBER, freeCentre: false, distinct: false, confirmed: false };
/** How an answer lists a cell. */
const ANSWER_CELL = /^[1-5], ?[1-5], ?\w+$/;

export const patterns: Format<"patterns"> = {
  name: "patterns",
  aliases: ["uva370"],
  title: "Bingo (UVa 370)",
  sample: `${SAMPLE_CARD}21\n22\n24\n25\n99\n0\n${SAMPLE_CARD}99\n98\n97\n96\n0\n`,

  recognises(input) {
    const card = afterHeading(input, input.at);
    const width = input.lineLength(card);
    const countAndName = width === 1 && input.lineLength(card + 1) + input.lineLength(card + 2) > 2;
    if (width === 5) return !lacksCount(input, card);
    return !countAndName && holdsWholeCase(input, card);
  },

  *solve(input, output) {
    input.shortcut = fastCases("patterns", output);
    let layout: Layout | undefined;
    while (yield* input.nextCase(startsCase)) {
      if (!input.startsLine(input.at)) refuseRestOfLine(input);
      const card = readCard(input, CARD_RULES);
      if (card.layout !== "rows") refuseCalls(input, card, layout);
      layout = card.layout;
      const game = { card: card.cells, calls: yield* readCalls(input) };
      const win = firstWin(markCard(game), LINES_AND_CORNERS);
      if (input.value(input.at) === END) checkOpenCase(input, win.time, game.calls.length);
      else input.at++;
      input.record(game);
      output.print(printAnswer(game, win));
    }
    yield* readTextAfterCases(input);
  },

  edits,
};

/** A file of another format that has lost its count begins with a row too, but its calls have no closing 0. */
function lacksCount(input: Reader, card: number): boolean {
  const first = card + CELLS;
  const calls = countWhile(input, first, isBall);
  if (input.value(first + calls) !== END) return false;
  const isGame = calls === BALLS && !isBall(input, card + CENTRE);
  const isPlayer = card > 0 && input.value(first) === calls - 1;
  return isGame || isPlayer;
}

/** Less than a row after a 0 is no card: the 0 is a stray one, or a FREE cell below a case that has lost its own. */
function refuseRestOfLine(input: Reader): void {
  if (input.lineLength(input.at) >= 5) return;
  const closed = input.case - 1;
  throw input.error("row-length", input.at, `case ${closed} ends at the 0 in this line, and no card follows`, closed);
}

/** Below cards with lines of their own, one without is likely made of calls: a doubled line, or those after a stray 0. */
function refuseCalls(input: Reader, { start, layout }: Card, before?: Layout): void {
  if (before !== "rows" && before !== "one line") return;
  const isDoubled = layout !== "one to a line" && repeatsLineAbove(input, start);
  if (layout === "one line" && !isDoubled) return;
  const why = isDoubled ? "this line repeats the one above it" : "these numbers are not laid out as the card before is";
  throw input.error("card-layout", start, `a card belongs after the closing 0 of case ${input.case - 1}, but ${why}`);
}

/** Without its 0 the last case may have lost calls, so its answer stands only if it has won on a whole number. */
function checkOpenCase(input: Reader, winTime: number, calls: number): void {
  const mayBeCut = winTime === calls && input.scanner.endsInDigit;
  if (winTime === NEVER || mayBeCut) {
    throw input.error("no-closing-zero", input.at, `the file ends inside ${input.label()}, which has no closing 0`);
  }
  input.warn("no-closing-zero", input.at, () => `${input.label()} has won, but ends without its closing 0`);
}

function startsCase(input: Reader): boolean {
  const { at } = input;
  if (input.value(at) > 0 && input.value(at) < LARGE && input.value(at + 1) < LARGE) return true;
  // Many problems end their input with a lone 0, and people add one here from habit.
  const zeros = countWhile(input, at, isLoneZero);
  if (zeros > 0 && zeros < CELLS && !isCell(input, at + zeros)) return false;
  return afterHeading(input, at) > at || isMostlyNumbers(input, at);
}

const isLoneZero = (input: Reader, index: number): boolean => input.value(index) === 0 && input.startsLine(index + 1);

function* readTextAfterCases(input: Reader): Reading {
  if (input.value(input.at) === END) return;
  // Made now, as the place may be out of sight by the time that a card is found.
  const message = `${quote(input.text(input.at))} stands between case ${input.case} and another card`;
  const between = input.error("text-between-cases", input.at, message);
  const piece = `more numbers follow the closing 0 of case ${input.case}, but no whole card`;
  yield* readTail(input, {
    reason: `case ${input.case} is closed, and no card follows`,
    isAnswer: (at) => input.lineLength(at) === 3 && ANSWER_CELL.test(input.text(at, at + 2)),
    refusal: (at) => (countWhile(input, at, isCell) >= CARD_LIKE ? between : input.error("trailing-text", at, piece)),
  });
}
