// Why a players file could not be read.
import { CELLS } from "../../engine/shapes.js";
import {
  adding,
  areNumbers,
  doubledLine,
  doubledLineError,
  type Failure,
  lostRowError,
  missingCount,
  type Opening,
  rowsAt,
} from "../../input/damage.js";
import type { InputError } from "../../input/diagnostics.js";
import type { Reader } from "../../input/reader.js";
import { END } from "../../input/scanner.js";
import { plural } from "../../input/text.js";
import { isName, isWholeNumber } from "../../input/words.js";

const wordsOfName = (input: Reader, index: number): number =>
  input.startsLine(index) && input.lineLength(index) < 5 ? input.lineLength(index) : 1;

const isPlayer = (input: Reader, index: number): boolean =>
  isName(input, index) && areNumbers(input, index + wordsOfName(input, index), CELLS);

/** A count, and then just so many balls to the end of the file. */
function areBalls(input: Reader, index: number): boolean {
  const count = input.value(index);
  for (let i = index; i <= index + count; i++) if (input.value(i) < 1 || input.value(i) > 99) return false;
  return input.value(index + count + 1) === END;
}

const endsPlayer = (input: Reader, index: number): boolean => isPlayer(input, index) || areBalls(input, index);
const isBoard = (input: Reader, index: number): boolean =>
  areNumbers(input, index, CELLS) && endsPlayer(input, index + CELLS);

const noName = (input: Reader, index: number, number: number, more = ""): InputError =>
  input.error("missing-name", index, `player ${number} has no name; it belongs above this board${more}`, number);

export function diagnose(input: Reader, failure: Failure): InputError | undefined {
  const { caseStart: start, cases: player } = input;
  if (player === 0) return undefined;
  // A doubled row shows only when the next name is due.
  const doubled = doubledLine(input, player > 1 ? start - CELLS + 5 : start, failure.at);
  if (doubled !== undefined)
    return doubledLineError(input, doubled, doubled <= start && player > 1 ? player - 1 : player);

  const board = start + wordsOfName(input, start);
  if (input.at < board + CELLS) {
    if (isBoard(input, start)) return noName(input, start, player);
    if (areBalls(input, start)) {
      return input.error(
        "ends-early",
        start,
        `the count of players is too high: the balls begin here, after ${plural(player - 1, "player")}`,
      );
    }
    const rows = [1, 2, 3, 4].find((count) => count <= rowsAt(input, board) && endsPlayer(input, board + 5 * count));
    return rows === undefined ? undefined : lostRowError(input, board + 5 * rows, rows);
  }
  const after = board + CELLS;
  if (isPlayer(input, after) && failure.at === after)
    return adding(failure, "the count of players is too low, as more follow");
  const sharesLine = rowsAt(input, board) === 5 && input.lineLength(after) > 1 && input.startsLine(after);
  if (sharesLine && failure.error.code === "ends-early") {
    return input.error("missing-count", after, "the count of balls is missing above this line, or is too high");
  }
  return undefined;
}

export function nearMiss(input: Reader, { start, titles }: Opening, isTold: boolean): InputError | undefined {
  // The first name was taken for a title.
  const name = titles.at(-1);
  if (name !== undefined && isBoard(input, start)) return missingCount(input, name, titles, "players", "players");
  if (!isTold && isPlayer(input, start) && isBoard(input, start + 1))
    return missingCount(input, start, titles, "players", "players");
  const isCount = isWholeNumber(input, start) && (!isTold || input.lineLength(start) === 1);
  return isCount && isBoard(input, start + 1)
    ? noName(input, start + 1, 1, ", as the file looks like players")
    : undefined;
}
