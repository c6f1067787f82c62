// What follows the last case. Words may; more data would mean that the answer is not whole.
import { CELLS } from "../engine/shapes.js";
import type { InputError } from "./diagnostics.js";
import type { Reader, Reading } from "./reader.js";
import { END } from "./scanner.js";
import { quote } from "./text.js";
import { encodingError, isBall, isCell, isMostlyNumbers } from "./words.js";

/** Numbers in a row that count as a card, whatever else is on their line. Fewer than 25, so a damaged one counts too. */
export const CARD_LIKE = CELLS - 5;

export interface Tail {
  /** Why the data ends here, such as "the count of games is 3". */
  reason: string;
  /** Whether the line at a word belongs to an answer that was pasted below the input. */
  isAnswer?(index: number): boolean;
  /** The error for more data, which begins at a word. */
  refusal(index: number): InputError;
}

/** Takes the rest of the file. Prose, a pasted answer and a spare 0 get one warning, and more data is refused. */
export function* readTail(input: Reader, { reason, isAnswer, refusal }: Tail): Reading {
  const { at: start, warningCount } = input;
  if (input.value(start) === END) return;
  input.warn("trailing-text", start, () => `everything from ${quote(input.text(start))} on is ignored: ${reason}`);
  const withoutWarning = (error: InputError): InputError => {
    input.forgetWarnings(warningCount);
    return error;
  };

  let [isFirst, cells] = [true, 0];
  yield* input.repeat(() => {
    const at = input.at++;
    if (input.value(at) === END) return false;
    input.refuseIfTooLong(at);
    cells = isCell(input, at) ? cells + 1 : 0;
    if (cells === CARD_LIKE) throw withoutWarning(refusal(at + 1 - cells));
    if (isFirst && input.value(at) === 0) return true;
    if (!isFirst && !input.startsLine(at)) return true;

    const change = encodingError(input, at);
    if (change) throw withoutWarning(change);
    const isData = isLineOfData(input, at) || (isFirst && isFurtherBall(input, at));
    if (isData && !isAnswer?.(at)) throw withoutWarning(refusal(at));
    isFirst = false;
    return true;
  });
}

/** A lone number that is no ball, such as a year, is not data. */
const isLineOfData = (input: Reader, index: number): boolean =>
  input.lineLength(index) === 1 ? isBall(input, index) : isMostlyNumbers(input, index);

/** Any ball straight after the data is one more, unless it opens a sentence. */
const isFurtherBall = (input: Reader, index: number): boolean =>
  isBall(input, index) && (!input.startsLine(index) || isBall(input, index + 1));
