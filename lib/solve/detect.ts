import { fileError, type InputError } from "../input/diagnostics.js";
import type { Reader, Reading } from "../input/reader.js";
import { END, LARGE } from "../input/scanner.js";
import { quote } from "../input/text.js";
import { afterHeading, isMostlyNumbers, LOST_SPACES } from "../input/words.js";
import type { Format } from "../problems/format.js";
import { FORMAT_NAMES, FORMATS, type FormatName } from "../problems/formats.js";

const MAX_TITLE_LINES = 100;
const MAX_TITLE_WORDS = 1000;

/** Moves past any titles to the first line of data, and tells which format begins there, if any does. */
export function* detect(input: Reader): Reading<Format<FormatName> | undefined> {
  let noData: InputError | undefined;
  let titles = 0;
  yield* input.repeat(() => {
    const { at } = input;
    if (!noData && input.value(at) === END) throw fileError("empty-file", "the file is empty, or holds only blanks");
    if (startsData(input)) return false;
    // Made at the first title, whose place is gone once the reader moves on.
    noData ??= input.error("unknown-format", at, `found no bingo data; the formats are ${FORMAT_NAMES}`);
    const words = input.lineLength(at, MAX_TITLE_WORDS);
    input.refuseIfTooLong(at + Math.max(words - 1, 0));
    if (words === 0 || words === MAX_TITLE_WORDS || titles++ === MAX_TITLE_LINES) throw noData;
    input.warn("title", at, () => `the line that begins ${quote(input.text(at))} is skipped as a title`);
    input.at += words;
    return true;
  });
  return FORMATS.find((format) => format.recognises(input));
}

const startsData = (input: Reader): boolean => isMostlyNumbers(input, afterHeading(input, input.at));

export function cannotTell(input: Reader): InputError {
  const message = `cannot tell the format from the start of the file; name one of ${FORMAT_NAMES}`;
  for (let index = input.at; index < input.at + 100; index++) {
    input.refuseIfTooLong(index);
    if (index > input.at && input.value(index) === LARGE) {
      const hint = `No format has a number like ${quote(input.text(index))}: ${LOST_SPACES}`;
      return input.error("unknown-format", index, `${message}. ${hint}`);
    }
  }
  return input.error("unknown-format", input.at, message);
}
