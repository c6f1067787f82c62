import { FREE, Game, NEVER } from "../engine/game.js";
import { CELLS, columnOf, LINES_AND_CORNERS, type Pattern, rowOf } from "../engine/patterns.js";
import { LOOKAHEAD, type Reader } from "../input/reader.js";
import { quote } from "../input/text.js";
import { END, LARGE } from "../input/tokens.js";
import { afterHeading, isFreeWord, isMostlyNumbers, warnOfTrailingText } from "../input/words.js";
import { CallReader, isCall } from "./calls.js";
import { CardReader } from "./card.js";
import type { Format } from "./format.js";
import { type Output, Phrases } from "./output.js";

export const MAX_NUMBER = 99;
export const KIND_NUMBERS: Record<Pattern["kind"], number> = { row: 1, column: 2, corners: 3, diagonal: 4 };
export const NO_BINGO = "No BINGO on this card.\n";

const HEADERS = new Phrases(
  LINES_AND_CORNERS.length,
  9,
  (pattern) => `BINGO #${KIND_NUMBERS[LINES_AND_CORNERS[pattern].kind]}\n`,
);
/** By cell × 100 + the number in it. */
const CELL_LINES = new Phrases(CELLS * 100, 9, (key) => {
  const [cell, number] = [Math.floor(key / 100), key % 100];
  return `${rowOf(cell) + 1},${columnOf(cell) + 1},${number === FREE ? "FREE" : number}\n`;
});
const ENDINGS = new Phrases(2, 24, (won) => (won ? "\n" : `${NO_BINGO}\n`));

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
    return width === 5 || (!countAndName && holdsClosedCase(input, card));
  },

  *solve(input, output, listener) {
    const cards = new CardReader(
      input,
      { min: FREE, max: MAX_NUMBER, freeCentre: false, distinct: false },
      () => `case ${input.case}`,
    );
    const game = new Game(LINES_AND_CORNERS, MAX_NUMBER);
    const calls = new CallReader(input, game, MAX_NUMBER);

    for (; ; input.case++) {
      cards.read(game.card);
      listener?.card(game.card);
      calls.begin();
      for (let closed = false; !closed; ) {
        while (!input.ready) yield;
        const from = input.at;
        closed = calls.readSome();
        listener?.calls(input.values(from, input.at).filter((number) => number !== 0));
      }
      printAnswer(game, output);

      while (!input.ready) yield;
      if (!startsCase(input)) break;
    }

    yield* skipTrailingText(input);
    return input.case;
  },
};

function printAnswer(game: Game, output: Output): void {
  const time = game.winTime();
  for (let pattern = 0; time !== NEVER && pattern < LINES_AND_CORNERS.length; pattern++) {
    if (game.patternTimes[pattern] !== time) continue;
    output.say(HEADERS, pattern);
    const { cells } = LINES_AND_CORNERS[pattern];
    for (let i = 0; i < cells.length; i++) output.say(CELL_LINES, cells[i] * 100 + game.card[cells[i]]);
  }
  output.say(ENDINGS, time === NEVER ? 0 : 1);
}

const isCell = (input: Reader, index: number): boolean => input.value(index) < LARGE || isFreeWord(input, index);

function holdsClosedCase(input: Reader, card: number): boolean {
  let index = card;
  while (index < card + CELLS) if (!isCell(input, index++)) return false;
  while (index < input.at + LOOKAHEAD - 1 && isCall(input, index)) index++;
  return input.value(index) === 0;
}

function startsCase(input: Reader): boolean {
  const { at } = input;
  // Many problems end their input with a lone 0, and people add one here from habit.
  if (input.value(at) === 0 && input.value(at + 1) === END) return false;
  return input.value(at) < LARGE || afterHeading(input, at) > at || isMostlyNumbers(input, at);
}

/** Numbers in a row that count as a card. Fewer than 25, so that a damaged one counts too. */
const CARD_LIKE = 20;

/** Words end the data, unless another card follows them. */
function* skipTrailingText(input: Reader): Generator<void, void> {
  if (input.value(input.at) === END) return;
  const found = quote(input.text(input.at));
  const error = input.error(
    "text-between-cases",
    input.at,
    `${found} stands between case ${input.case} and another card`,
  );
  warnOfTrailingText(input, `case ${input.case} is closed, and no card follows`);
  for (let numbers = 0; input.value(input.at) !== END; ) {
    input.refuseIfTooLong(input.at);
    numbers = isCell(input, input.at++) ? numbers + 1 : 0;
    if (numbers === CARD_LIKE) throw error;
    while (!input.ready) yield;
  }
}
