import { CELLS } from "../../engine/shapes.js";
import { cardAt, isInRows } from "../../input/card.js";
import { type Edit, edit, type Site } from "../../input/edits.js";
import type { Reader } from "../../input/reader.js";
import { isWholeNumber } from "../../input/words.js";
import { missingZero } from "./calls.js";

const COUNTED = "this looks like patterns with a count above it; patterns has no count, so remove this line";

export function* edits(input: Reader, { lines, opening }: Site): Generator<Edit> {
  for (const line of lines) {
    const isCard = isInRows(input, cardAt(input, line)) || input.lineLength(line) === CELLS;
    if (isCard) yield edit([line, line, "\n0"], "missing-zero", missingZero(input.caseAt(line)));
    const isCount = line === opening?.start && isWholeNumber(input, line) && input.lineLength(line) === 1;
    if (isCount) yield edit([line, line + 1, ""], "unknown-format", COUNTED);
  }
}
