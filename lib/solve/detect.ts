import { fileError, type InputError } from "../input/diagnostics.js";
import type { Reader, Reading } from "../input/reader.js";
import { END } from "../input/scanner.js";
import { quote } from "../input/text.js";
import { afterHeading, encodingError, isMostlyNumbers } from "../input/words.js";
import type { Format } from "../problems/format.js";
import { FORMAT_NAMES, FORMATS, type FormatName } from "../problems/formats.js";

const MAX_TITLE_LINES = 100;
const MAX_TITLE_WORDS = 1000;

export interface Detection {
  /** The format that begins as the data does. */
  detected?: Format<FormatName>;
  /** The index of the first word of the data, and of each title above it. */
  start: number;
  titles: number[];
  /** The error if the file should prove to hold no data. Made at the first title, whose place is soon gone. */
  noData?: InputError;
}

/** How a file was read: as the format that was named, or else as the one detected, if any. */
export interface Attempt extends Detection {
  format?: Format;
  isNamed: boolean;
}

/** Moves past any titles to the first line of data. */
export function* detect(input: Reader): Reading<Detection> {
  let noData: InputError | undefined;
  const titles: number[] = [];
  yield* input.repeat(() => {
    const { at } = input;
    if (!noData && input.value(at) === END) throw fileError("empty-file", "the file is empty, or holds only blanks");
    if (isMostlyNumbers(input, afterHeading(input, at))) return false;
    const change = encodingError(input, at);
    if (change) throw change;
    noData ??= input.error("unknown-format", at, `found no bingo data; the formats are ${FORMAT_NAMES}`);
    const words = input.lineLength(at, MAX_TITLE_WORDS);
    input.refuseIfTooLong(at + Math.max(words - 1, 0));
    if (words === 0 || words === MAX_TITLE_WORDS || titles.length === MAX_TITLE_LINES) {
      input.forgetWarnings();
      throw noData;
    }
    input.warn("title", at, () => `the line that begins ${quote(input.text(at))} is skipped as a title`);
    titles.push(at);
    input.at += words;
    return true;
  });
  // A sheet may have its heading above the count, and not above each card.
  input.at = afterHeading(input, input.at);
  yield* input.repeat(() => false);
  return { detected: FORMATS.find((format) => format.recognises(input)), start: input.at, titles, noData };
}
