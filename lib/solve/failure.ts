// Finds the true cause once reading has failed. It only ever gives another error, never an answer.
import { CELLS } from "../engine/shapes.js";
import { areNumbers, encodingChange, type Opening } from "../input/damage.js";
import type { InputError } from "../input/diagnostics.js";
import type { Reader } from "../input/reader.js";
import { END, HISTORY, LARGE, WORD } from "../input/scanner.js";
import { listed, quote } from "../input/text.js";
import { isMostlyNumbers, isNumberLike, LOST_SPACES } from "../input/words.js";
import type { Format } from "../problems/format.js";
import { FORMAT_NAMES, FORMATS } from "../problems/formats.js";
import type { Detection } from "./detect.js";

/** A file with more titles than this, and no run of as many numbers as most of a card, is not bingo data. */
const FEW_TITLES = 3;
const CARD_LIKE = 15;

/** The best error for a file that was read as `format`. */
export function trueCause(
  input: Reader,
  error: InputError,
  detection: Detection,
  format: Format,
  isNamed: boolean,
): InputError {
  const at = input.placeOf(error);
  const inSight = at !== undefined && input.at - at < HISTORY;
  const found = (inSight && ofEncoding(input, at)) || (input.cases <= 2 && ofOpening(input, detection, true));
  if (found) return found;

  const cause =
    (inSight && input.at - input.caseStart < HISTORY / 2 && format.diagnose?.(input, { error, at })) || error;
  const others = detection.formats.filter((other) => other !== format).map(({ name }) => name);
  if (at === undefined) return cause;
  if (!isNamed)
    cause.message += `; the file was read as ${format.name}${others.length > 0 ? `, but also looks like ${listed(others)}` : ""}`;
  else if (detection.formats[0] !== format && others.length > 0)
    cause.message += `; the file looks like ${others[0]}, not ${format.name}`;
  return cause;
}

/** The error for a file whose format cannot be told. */
export function cannotTell(input: Reader, detection: Detection): InputError {
  const found = ofOpening(input, detection, false);
  if (found) return found;
  const advice = `name one of ${FORMAT_NAMES}`;
  const { start } = detection;
  for (let index = start; index < start + 200 && input.value(index) !== END; index++) {
    input.refuseIfTooLong(index);
    const word = input.text(index);
    if (index > start && input.value(index) === LARGE) {
      const hint = `No format has a number like ${quote(word)}: ${LOST_SPACES}`;
      return input.error(
        "unknown-format",
        index,
        `cannot tell the format from the start of the file; ${advice}. ${hint}`,
      );
    }
    const isName = /^\p{L}+$/u.test(word) && areNumbers(input, index + 1, CELLS);
    const isBad = input.value(index) === WORD && (!isNumberLike(word) || /^[-+−.\d]/.test(word));
    if (isBad && !isName && (/\d/.test(word) || isMostlyNumbers(input, index)))
      return (
        ofEncoding(input, index) ??
        input.error(
          "not-a-number",
          index,
          `found ${quote(word)} where a whole number belongs, so the format cannot be told`,
        )
      );
  }
  return input.error("unknown-format", start, `cannot tell the format from the start of the file; ${advice}`);
}

function ofEncoding(input: Reader, at: number): InputError | undefined {
  // The first word in the new encoding may have passed for a name.
  const first = [at - 1, at].find(
    (index) => index >= input.caseStart && input.value(index) > LARGE && encodingChange(input, index),
  );
  return first === undefined ? undefined : input.error("not-text", first, `${encodingChange(input, first)}`);
}

/** What is wrong with the start of the file, if that is what sent the reading astray. */
function ofOpening(input: Reader, { start, titles, noData }: Detection, isTold: boolean): InputError | undefined {
  if (input.at - start > HISTORY / 2) return undefined;
  const opening: Opening = { start, titles: titles.filter((title) => start - title < HISTORY / 2) };
  let error = doubledCount(input, start);
  for (const format of FORMATS) error ??= format.nearMiss?.(input, opening, isTold);
  if (titles.length > FEW_TITLES && !(isTold && hasRunOfNumbers(input, start))) error ??= noData;
  // Whatever was said of the file as another format, or of its lines as titles, no longer holds.
  if (error) input.forgetWarnings();
  return error;
}

function doubledCount(input: Reader, start: number): InputError | undefined {
  const isAboveData = input.startsLine(start + 2) && input.lineLength(start + 2) + input.lineLength(start + 3) >= 5;
  if (!isAboveData || input.value(start) > LARGE || input.text(start) !== input.text(start + 1)) return undefined;
  return input.error("doubled-line", start + 1, "the count is there twice", 1);
}

function hasRunOfNumbers(input: Reader, start: number): boolean {
  for (let [index, run] = [start, 0]; index < start + 200; index++) {
    run = input.value(index) <= LARGE ? run + 1 : 0;
    if (run === CARD_LIKE) return true;
  }
  return false;
}
