// Names a slip by undoing it, as compilers repair syntax errors: each small edit near the failure is given to the real
// reader, and counts if reading then goes on. This runs only after a failure, and never gives an answer.
import { range } from "../engine/numbers.js";
import { InputError } from "../input/diagnostics.js";
import { blankBefore, type Edit, type Site } from "../input/edits.js";
import { Reader, type Reading } from "../input/reader.js";
import { END, HISTORY } from "../input/scanner.js";
import { encode } from "../input/text.js";
import { isName } from "../input/words.js";
import { Output } from "../problems/common/output.js";
import type { Format } from "../problems/format.js";
import { FORMATS } from "../problems/formats.js";
import { type Attempt, detect } from "./detect.js";
import { commonEdits } from "./slips.js";

/** A line too many or too few shows within this many words. */
const WORDS_BEFORE = 40;
/** Enough for the rest of a long case and all of the next. */
const WORDS_AFTER = 230;
/** A card, with its heading or its name. */
const CARD_WORDS = 30;
/** Ordinary words fill a fifth of this. A window of very long ones is not worth the time. */
const MAX_WINDOW_CHARACTERS = 1 << 14;

/** An edit after which reading goes on. */
export interface Mend extends Edit {
  /** The format that the file then has, and whether that format proposed the edit. */
  format: Format;
  isOwn: boolean;
  /** How much is still odd about the file. */
  oddities: number;
}

/** Of the edits that mend the failure at a word, those that leave the least that is odd. */
export function bestMends(input: Reader, attempt: Attempt, at: number): Mend[] {
  const site = siteOf(input, attempt, at);
  if (!site) return [];
  const { opening, cases, start, end } = site;
  // The window is a file of its own. From the middle of a file, it takes a new count and has no start to detect.
  const first = opening || input.total === undefined ? start : start - 1;
  const skipped = opening ? 0 : input.cases - cases.length;
  const named = attempt.isNamed || !opening ? attempt.format : undefined;
  const window = range(first, end - 1).map((index) => blankBefore(input, index) + input.text(index));
  if (window.join("").length > MAX_WINDOW_CHARACTERS) return [];

  const mendOf = (edit: Edit, owner?: Format): Mend[] => {
    const [from, to, text] = edit.change;
    const words = window.toSpliced(from - first, to - from, text);
    const count = opening ? edit.count : (edit.count ?? input.total);
    if (count !== undefined) words[opening ? opening.start - first : 0] = `\n${count - skipped}`;
    const trial = readEdited(words.join(""), named, from - first, text.match(/\S+/g)?.length ?? 0);
    if (!trial.format || (owner && owner !== trial.format)) return [];
    if (trial.titles > (opening?.titles.length ?? 0)) return [];

    // This case and the next must be read. A higher count is borne out only by the cases that it adds.
    const casesBegun = skipped + trial.cases - input.case;
    const goesOn =
      casesBegun > (edit.count ? 2 : 1) || (casesBegun > 0 && trial.reachesEnd && input.value(end) !== END);
    if (!goesOn && !trial.isWhole) return [];
    return [{ ...edit, format: trial.format, isOwn: owner !== undefined, oddities: trial.oddities }];
  };
  const mends = [
    ...(named ? [named] : FORMATS).flatMap((format) =>
      [...format.edits(input, site)].flatMap((e) => mendOf(e, format)),
    ),
    ...[...commonEdits(input, site)].filter(({ change }) => change[1] <= end).flatMap((edit) => mendOf(edit)),
  ];
  const least = Math.min(...mends.map(({ oddities }) => oddities));
  return mends.filter(({ oddities }) => oddities === least);
}

/** There is no site if the case began too far back to be in sight. */
function siteOf(input: Reader, { start, titles }: Attempt, at: number): Site | undefined {
  const inSight = (index: number): boolean => index >= Math.max(input.at - HISTORY, input.scanner.oldest);
  const opening = input.cases <= 2 && inSight(start) ? { start, titles: titles.slice(-2).filter(inSight) } : undefined;
  const cases = [input.previousStart, input.caseStart].slice(2 - Math.min(input.cases, 2)).filter(inSight);
  const first = opening ? (opening.titles[0] ?? start) : cases[0];
  if (first === undefined) return undefined;
  let end = at;
  while (end < at + WORDS_AFTER && input.value(end) !== END) end++;

  const isOnCard = (index: number): boolean =>
    (index >= input.caseStart && index < input.caseStart + CARD_WORDS) || index < start + CARD_WORDS;
  const words = range(first, end).filter((index) => Math.abs(index - at) <= 1 || isOnCard(index));
  const isNear = (index: number): boolean => words.includes(index) || (index <= at && index >= at - WORDS_BEFORE);
  const lines = range(first, end).filter((index) => input.startsLine(index) && isNear(index));
  // A file that was read as if it had no count may have one all the same.
  return {
    at,
    start: first,
    end,
    opening,
    words,
    lines,
    cases: opening && input.total === undefined ? [start + 1] : cases,
  };
}

/** Reads an edited window. Nothing is held against the edit's own words, which are `length` from word `first` on. */
function readEdited(text: string, named: Format | undefined, first: number, length: number) {
  const trial = { format: named, titles: 0, reachesEnd: true, isWhole: true };
  // Each kind of oddity counts once in a case, so that a made-up card does not outweigh the rest.
  const oddities = new Set<string>();
  const began = (index: number): void => {
    const isRowLate = !input.startsLine(index) && input.lineLength(index) <= 5;
    if (isRowLate) trial.format = undefined;
  };
  const warned = (code: string, index: number): void => {
    const isNameOfNumbers = code === "unusual-name" && (!isName(input, index) || input.lineLength(index) >= 5);
    const isFailureIgnored = code === "trailing-text" && index === first + length;
    if (isNameOfNumbers || isFailureIgnored || code === "card-layout") trial.format = undefined;
    if (code === "no-closing-zero") trial.isWhole = false;
    if (code === "title") trial.titles++;
    else if (index < first || index >= first + length) oddities.add(`${code}, ${input.case}`);
  };
  const input = new Reader({ plain: true, watcher: { began, warned } });
  function* read(): Reading {
    const { detected } = yield* detect(input);
    trial.format ??= detected;
    if (trial.format) yield* trial.format.solve(input, new Output());
  }
  input.scanner.append(encode(text));
  input.scanner.finish();
  try {
    read().next();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    trial.isWhole = false;
    trial.reachesEnd = input.value((input.placeOf(error) ?? 0) + CARD_WORDS) === END;
  }
  return { ...trial, cases: input.cases, oddities: oddities.size };
}
