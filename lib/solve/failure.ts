// Chooses the error to give once reading has failed: the slip behind it if that is known, or else what was found.
import { range } from "../engine/numbers.js";
import { CELLS } from "../engine/shapes.js";
import type { ErrorCode, InputError } from "../input/diagnostics.js";
import { groupBy } from "../input/group-by.js";
import type { Reader } from "../input/reader.js";
import { END, HISTORY, LARGE, WORD } from "../input/scanner.js";
import { quote } from "../input/text.js";
import {
  countWhile,
  encodingError,
  isMostlyNumbers,
  isNumberLike,
  isWholeNumber,
  LOST_SPACES,
} from "../input/words.js";
import { FORMAT_NAMES } from "../problems/formats.js";
import { MAX_GAMES } from "../problems/traditional/statement.js";
import type { Attempt } from "./detect.js";
import { bestMends, type Mend } from "./repair.js";

/** A file with more titles than this, and no run of as many numbers as most of a card, is not bingo data. */
const FEW_TITLES = 3;
const MOST_OF_A_CARD = 15;
/** How many words at the start of the data are looked through. */
const OPENING_WORDS = 200;
/** A longer list of slips helps nobody. */
const MOST_SLIPS = 3;

/** No slip lies behind these. */
const FINAL: ErrorCode[] = ["not-text", "word-too-long", "too-many-players", "too-large"];
/** These name their own cause, unless the file was read as the wrong format. */
const SELF_EXPLAINING = /^(trailing-text|text-between-cases|.*-zero|card-among-calls|.*-layout)$/;

/** The best error for a file whose reading ended in `error`. It has the file's format, if that is known. */
export function trueCause(input: Reader, error: InputError, attempt: Attempt): InputError {
  const { format, detected, isNamed } = attempt;
  error.format = format?.name;
  const at = input.placeOf(error);
  const inSight = at !== undefined && input.at - at < HISTORY;
  const plain = inSight && (ofEncoding(input, at) ?? ofLostSpaces(input, attempt, at));
  if (plain) return Object.assign(plain, { format: error.format });

  const mends = inSight && !FINAL.includes(error.code) ? mostTelling(bestMends(input, attempt, at)) : [];
  if (mends.length === 0 && isProse(input, attempt)) {
    input.forgetWarnings();
    return attempt.noData ?? error;
  }
  const cause = (at !== undefined && ofMends(input, error, at, mends)) || error;
  if (isNamed && mends.length === 0 && detected && detected !== format) {
    cause.message += `; the file looks like ${detected.name}, not ${format?.name}`;
  } else if (!isNamed && cause.format && !cause.message.includes(`looks like ${cause.format}`)) {
    cause.message += `; the file ${cause.format === format?.name ? "was read as" : "looks like"} ${cause.format}`;
  }
  return cause;
}

/** A repeated line is the best evidence. A format's own edit tells more than a common one among the same words. */
function mostTelling(mends: Mend[]): Mend[] {
  const doubled = mends.filter(({ code }) => code === "doubled-line");
  if (doubled.length > 0) return doubled.map((mend) => ({ ...mend, isOwn: true }));
  const covers = ({ isOwn, change: [from, to] }: Mend, { change }: Mend): boolean =>
    isOwn && from <= change[0] && change[1] <= to;
  return mends.filter((mend) => mend.isOwn || !mends.some((other) => covers(other, mend)));
}

/** The error that names the slip or lists the slips, if the mends say more than `error` does. */
function ofMends(input: Reader, error: InputError, at: number, mends: Mend[]): InputError | undefined {
  const isAstray = error.format !== undefined && mends.every(({ format }) => format.name !== error.format);
  if (!isAstray && saysEnough(input, error, at, mends)) return undefined;
  const mayBeCut = !isAstray && input.value(at) === END && mends[0]?.code !== "doubled-line";
  const undoesCut = ({ isOwn, change }: Mend): boolean => mayBeCut && !isOwn && input.value(change[1]) === END;

  // Of the edits that agree, the one closest to the failure stands for all.
  const nearestFirst = mends.toSorted((a, b) => Math.abs(a.at - at) - Math.abs(b.at - at));
  const groups = [...groupBy(nearestFirst, ({ slip }) => slip).values()].filter((group) => !group.some(undoesCut));
  const slips = groups.map(([nearest]) => nearest).sort((a, b) => a.at - b.at);
  if (slips.length === 0 || slips.length > MOST_SLIPS) return undefined;
  const [first] = slips;
  const list = slips.map(({ slip, at }) => `${slip} (line ${input.lineOf(at)})`).join(", or ");
  if (mayBeCut) return Object.assign(error, { message: `${error.message}; unless it was cut short, ${list}` });

  // What was said of the words that were read the wrong way no longer holds.
  if (isAstray) input.forgetWarnings();
  else input.forgetWarningsFrom(first.at);
  const message = slips.length === 1 ? first.slip : `either ${list}`;
  // What is dropped between two cases belongs to the first.
  const [from, to, text] = first.change;
  const cause = input.error(first.code, first.at, message, input.caseAt(to > from && !text.trim() ? from - 1 : from));
  if (slips.every(({ format }) => format === first.format)) cause.format = first.format.name;
  return cause;
}

const addsLine = ({ change: [from, to, text] }: Mend): boolean => from === to && text.startsWith("\n");

/** Whether the reader's own message already points at the slip. */
function saysEnough(input: Reader, { code }: InputError, at: number, mends: Mend[]): boolean {
  const isAtWord = ({ isOwn, change: [from, to] }: Mend): boolean => !isOwn && from <= at && at < to;
  if (code === "not-a-number" || code === "out-of-range") return mends.every(isAtWord);
  const isOnLine = (mend: Mend): boolean =>
    !mend.isOwn && mend.at >= at && mend.at <= at + input.lineLength(at) && !addsLine(mend);
  if (code === "row-length") return input.startsLine(at) && mends.some(isOnLine);
  return SELF_EXPLAINING.test(code) && !mends.some((mend) => mend.code === "doubled-line");
}

function ofEncoding(input: Reader, at: number): InputError | undefined {
  // The first word in the new encoding may have passed for a name.
  return (at > input.caseStart ? encodingError(input, at - 1) : undefined) ?? encodingError(input, at);
}

/** A first row that lost its spaces passes for a count, so the format that was detected means nothing. */
function ofLostSpaces(input: Reader, { isNamed, start }: Attempt, at: number): InputError | undefined {
  const hasLargeCount = !isNamed && input.cases === 1 && input.value(start) === LARGE;
  return hasLargeCount && input.value(at) === LARGE ? lostSpaces(input, "out-of-range", at) : undefined;
}

const lostSpaces = (input: Reader, code: ErrorCode, index: number): InputError =>
  input.error(code, index, `${quote(input.text(index))} is too large for a card or a call; ${LOST_SPACES}`);

function isProse(input: Reader, { titles, start, format }: Attempt): boolean {
  if (titles.length <= FEW_TITLES || input.at - start >= HISTORY) return false;
  const startsRun = (index: number): boolean => countWhile(input, index, isWholeNumber) >= MOST_OF_A_CARD;
  return !format || !range(start, start + OPENING_WORDS).some(startsRun);
}

/** The error for a file whose format cannot be told. Naming one is advised only if no word is bad in all of them. */
export function cannotTell(input: Reader, start: number): InputError {
  for (let index = start; index < start + OPENING_WORDS && input.value(index) !== END; index++) {
    input.refuseIfTooLong(index);
    const word = input.text(index);
    const mayBeCount = index === start && Number(word) <= MAX_GAMES;
    if (input.value(index) === LARGE && !mayBeCount) return lostSpaces(input, "unknown-format", index);
    if (!isBadNumber(input, index)) continue;
    const message = `found ${quote(word)} where a whole number belongs, so the format cannot be told`;
    return input.error("not-a-number", index, message);
  }
  const message = `cannot tell the format from the start of the file; name one of ${FORMAT_NAMES}`;
  return input.error("unknown-format", start, message);
}

/** Whether a word stands among numbers or holds a digit, and is not a name, a lettered ball or FREE. */
function isBadNumber(input: Reader, index: number): boolean {
  if (input.value(index) !== WORD) return false;
  const word = input.text(index);
  if (/^\p{L}+$/u.test(word) && countWhile(input, index + 1, isWholeNumber) >= CELLS) return false;
  if (/^[a-z]/i.test(word) && isNumberLike(word)) return false;
  return /\d/.test(word) || isMostlyNumbers(input, index);
}
