// Why a patterns file could not be read.

import { CELLS } from "../../engine/shapes.js";
import { type Failure, lostRowError, type Opening, rowsAt } from "../../input/damage.js";
import type { InputError } from "../../input/diagnostics.js";
import type { Reader } from "../../input/reader.js";
import { isWholeNumber } from "../../input/words.js";
import { closingZero, missingZero } from "./calls.js";

export function diagnose(input: Reader, { error, at }: Failure): InputError | undefined {
  const { caseStart: start, cases } = input;
  if (error.code !== "row-length" && error.code !== "ends-early") return undefined;
  // Without its own 0, the case before was closed by a FREE cell of this card.
  for (let card = start - 1; cases > 1 && card >= start - CELLS; card--) {
    if (!input.startsLine(card) || rowsAt(input, card) < 5 || (input.startsLine(start) && rowsAt(input, start) === 4))
      continue;
    return missingZero(input, card, cases - 1);
  }
  // Calls that follow a 0, up to another 0 and a card.
  let zero = start;
  while (zero < start + 100 && input.value(zero) > 0 && input.value(zero) <= 99) zero++;
  if (
    cases > 1 &&
    at === start &&
    input.value(zero) === 0 &&
    input.startsLine(zero + 1) &&
    rowsAt(input, zero + 1) === 5
  ) {
    const what = zero === start ? "a second closing 0" : "more calls after its closing 0";
    return input.error("row-length", start, `${input.label(cases - 1)} has ${what}; a card belongs here`, cases - 1);
  }
  const rows = rowsAt(input, start);
  const callsFollow = input.lineLength(at) === 1 || input.lineLength(at) > 7;
  return rows === 4 &&
    at === start + 20 &&
    callsFollow &&
    input.lineLength(at + input.lineLength(at)) !== 0 &&
    input.value(at) <= 99
    ? lostRowError(input, at, rows)
    : undefined;
}

export function nearMiss(input: Reader, { start }: Opening): InputError | undefined {
  const zero =
    isWholeNumber(input, start) &&
    input.lineLength(start) === 1 &&
    rowsAt(input, start + 1) === 5 &&
    closingZero(input, start + 1);
  if (!zero || !input.startsLine(zero + 1)) return undefined;
  return input.error(
    "unknown-format",
    start,
    "this looks like patterns with a count above it; patterns has no count, so remove this line",
    1,
  );
}
