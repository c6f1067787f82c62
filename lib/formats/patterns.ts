import { FREE, Game, NEVER } from "../engine/game.js";
import { CELLS, columnOf, LINES_AND_CORNERS, type Pattern, rowOf } from "../engine/patterns.js";
import { LOOKAHEAD, type Reader } from "../input/reader.js";
import { quote } from "../input/text.js";
import { END, FIRST, LARGE, VALUE } from "../input/tokens.js";
import {
  afterHeading,
  ballValue,
  isFreeWord,
  isMostlyNumbers,
  settleBall,
  warnOfTrailingText,
} from "../input/words.js";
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
    const calls = new CallReader(input, game);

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

/** Reads calls up to their 0, and watches for a card among them, which means that the 0 was forgotten. */
class CallReader {
  private anyCalls = false;
  /** The length of the last line that held several calls, or 0. */
  private width = 0;

  constructor(
    private readonly input: Reader,
    private readonly game: Game,
  ) {}

  begin(): void {
    this.game.forgetCalls();
    this.anyCalls = false;
    this.width = 0;
  }

  /** Takes at least one call, or closes the case and returns true. A list of calls can be any length. */
  readSome(): boolean {
    const { input, game } = this;
    const { tokens, at } = input;
    // A run is of calls that all begin a line, or of calls that all do not. So it stops at a line of several.
    const first = tokens[at] & FIRST;
    const stop = game.callRun(tokens, at, input.end - LOOKAHEAD, FIRST | VALUE, first);
    // It has then taken that line's first call, which is harmless to take again.
    input.at = first && stop > at && !input.startsLine(stop) ? stop - 1 : stop;
    this.anyCalls ||= input.at > at;
    return this.readOne();
  }

  private readOne(): boolean {
    const { input } = this;
    if (input.startsLine(input.at) && !input.startsLine(input.at + 1)) this.watchForCard();
    const value = input.value(input.at);
    if (value === END) {
      input.warn("no-closing-zero", input.at, () => `case ${input.case} ends without its closing 0`);
      return true;
    }
    if (value > MAX_NUMBER) settleBall(input, input.at, `case ${input.case}, calls`, MAX_NUMBER);
    this.game.call(input.value(input.at++));
    this.anyCalls = true;
    return value === 0;
  }

  private watchForCard(): void {
    const { input, width, anyCalls } = this;
    const card = afterHeading(input, input.at);
    const length = input.lineLength(card);
    this.width = length;
    const inRows = [0, 5, 10, 15, 20].every((row) => input.lineLength(card + row) === 5);
    if (inRows && (card > input.at || (anyCalls && width === 0))) {
      throw input.error(
        "missing-zero",
        input.at,
        `a card begins here, but case ${input.case} has no closing 0 above it`,
      );
    }

    // Calls may be written five or 25 to a line, so in other layouts this is only a suspicion.
    const next = card + CELLS;
    const callsFollow = input.lineLength(next) > 5 || (input.startsLine(next + 1) && isCall(input, next + 1));
    const cardShaped = inRows || (length === CELLS && input.value(next - 1) !== 0 && isCall(input, next));
    if (cardShaped && (anyCalls ? width !== length : inRows && isCall(input, next) && callsFollow)) {
      const message = `these numbers are read as calls but look like a card; check that case ${input.case} has its closing 0`;
      input.warn("card-among-calls", input.at, () => message);
    }
  }
}

const isCell = (input: Reader, index: number): boolean => input.value(index) < LARGE || isFreeWord(input, index);
const isCall = (input: Reader, index: number): boolean => input.value(index) > 0 && ballValue(input, index) < LARGE;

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
