import { FREE, firstWin, markCard } from "../../engine/rules.js";
import { CELLS, LINES_AND_CORNERS } from "../../engine/shapes.js";
import { fastCases } from "../../fast/fast.js";
import { readCard } from "../../input/card.js";
import { encodingChange, repeatsLineAbove } from "../../input/damage.js";
import type { Reader, Reading } from "../../input/reader.js";
import { END, LARGE } from "../../input/scanner.js";
import { quote } from "../../input/text.js";
import { afterHeading, isMostlyNumbers, warnOfTrailingText } from "../../input/words.js";
import type { Format } from "../format.js";
import { closingZero, isCell, readCalls } from "./calls.js";
import { diagnose, nearMiss } from "./damage.js";
import { MAX_NUMBER, printAnswer } from "./statement.js";

const SAMPLE_CARD = " 1  2  3  4  5\n11 12 13 14 15\n21 22  0 24 25\n31 32 33 34 35\n91 92 93 94 95\n";

export const patterns: Format<"patterns"> = {
  name: "patterns",
  aliases: ["uva370"],
  title: "Bingo (UVa 370)",
  sample: `${SAMPLE_CARD}21\n22\n24\n25\n99\n0\n${SAMPLE_CARD}99\n98\n97\n96\n0\n`,

  recognises(input) {
    const card = afterHeading(input, input.at);
    const width = input.lineLength(card);
    const countAndName = width === 1 && input.lineLength(card + 1) + input.lineLength(card + 2) > 2;
    return width === 5 || (!countAndName && closingZero(input, card) !== undefined);
  },

  *solve(input, output) {
    input.shortcut = fastCases("patterns", output);
    let inRows = false;
    while (yield* input.nextCase(startsCase)) {
      const card = readCard(input, { min: FREE, max: MAX_NUMBER, freeCentre: false, distinct: false });
      if (inRows && !card.inRows) warnOfChangedLayout(input, card.start);
      inRows = card.inRows;
      const game = { card: card.cells, calls: yield* readCalls(input) };
      input.record(game);
      output.print(printAnswer(game, firstWin(markCard(game), LINES_AND_CORNERS)));
    }
    yield* skipTrailingText(input);
  },

  diagnose,
  nearMiss,
};

/** After cards in rows, one that is not is likely made of calls: a doubled line of them, or those after a stray 0. */
function warnOfChangedLayout(input: Reader, start: number): void {
  const isDoubled = repeatsLineAbove(input, start);
  if (!isDoubled && input.startsLine(start) && input.lineLength(start) === CELLS) return;
  const why = isDoubled
    ? "its line repeats the one above"
    : `it is not in rows as the one before is; check the 0 above it`;
  input.warn("card-layout", start, () => `these numbers are read as the card of ${input.label()}, but ${why}`);
}

function startsCase(input: Reader): boolean {
  const { at } = input;
  // Many problems end their input with a lone 0, and people add one here from habit.
  if (input.value(at) === 0 && input.value(at + 1) === END) return false;
  return input.value(at) < LARGE || afterHeading(input, at) > at || isMostlyNumbers(input, at);
}

/** Numbers in a row that count as a card. Fewer than 25, so that a damaged one counts too. */
const CARD_LIKE = CELLS - 5;

/** Words end the data, unless another card follows them. */
function* skipTrailingText(input: Reader): Reading {
  if (input.value(input.at) === END) return;
  const change = encodingChange(input, input.at);
  if (change) throw input.error("not-text", input.at, change);
  const message = `${quote(input.text(input.at))} stands between case ${input.case} and another card`;
  const error = input.error("text-between-cases", input.at, message);
  warnOfTrailingText(input, `case ${input.case} is closed, and no card follows`);
  let numbers = 0;
  yield* input.repeat(() => {
    input.refuseIfTooLong(input.at);
    numbers = isCell(input, input.at++) ? numbers + 1 : 0;
    if (numbers === CARD_LIKE) throw error;
    return input.value(input.at) !== END;
  });
}
