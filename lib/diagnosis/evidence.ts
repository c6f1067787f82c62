// Is this certain? Answers are weighed in bits: a program that is broken in some other way would give just these
// answers with a chance of about 1 in 2 to that power.
import { type Answer, keyOf, sameAnswer, winsIn } from "../engine/answers.js";
import type { Mistake } from "../engine/program.js";
import { groupBy } from "../input/group-by.js";

/** With some twenty rival mistakes on a small input, this leaves chance under 1 in 100. */
const BITS_FOR_PROOF = 11;
/** A second or third mistake is picked from about 32. */
export const BITS_PER_MISTAKE = 5;
/**
 * An account of only some answers must give this share of those that it bears on. A second fault changes a few of
 * them, but seldom makes one right.
 */
const BORNE_OUT = { given: 0.75, spoilt: 0.05 };
/** At most this share of the other cases may be wrong in the same way. A learnt rule can be bent to fit more. */
const MOST_ALIKE = { mistake: 0.3, rule: 0.15 };

/** How many of some mistakes cannot be read off the output. */
export const guessesIn = (mistakes: readonly Mistake[]): number =>
  mistakes.filter(({ inWording, selfEvident }) => !inWording && !selfEvident).length;

/** Whether so many guesses are worth telling. One always is. */
export const isPlausible = (guesses: number, bits: number): boolean => guesses <= Math.max(1, bits / BITS_PER_MISTAKE);

export const isCertain = (guesses: number, bits: number): boolean =>
  guesses === 0 || bits >= BITS_FOR_PROOF + BITS_PER_MISTAKE * (guesses - 1);

/** An answer, and the one that was to be expected. A case with no answer has no lines. */
export interface Weighed {
  found: Answer;
  right: Answer;
}

/** A near count is easier to hit than a far one. No win, or no answer, is what any broken program gives. */
function bitsOfAnswer({ found: [found], right: [right] }: Weighed): number {
  if (found?.kind === "header" || found?.kind === "cell") return 3;
  if (found?.kind !== "count" || typeof found.value !== "number") return 0;
  if (typeof right?.value !== "number") return 6;
  return Math.min(6, 2 + 2 * Math.log2(Math.abs(found.value - right.value)));
}

/** The bits that it takes to pick so many out of all. */
export function bitsOfChoosing(some: number, all: number): number {
  let bits = 0;
  for (let i = 0; i < Math.min(some, all - some); i++) bits += Math.log2((all - i) / (i + 1));
  return bits;
}

const wrongAmong = (answers: readonly Weighed[]): Weighed[] =>
  answers.filter(({ found, right }) => !sameAnswer(found, right));

const bitsOfPicking = (answers: readonly Weighed[]): number =>
  bitsOfChoosing(wrongAmong(answers).length, answers.length);

/** So many wrong answers hold far more bits than any proof needs. */
const MOST_WEIGHED = 2000;

/** An answer that comes again adds nothing. */
function bitsOfAnswers(answers: readonly Weighed[]): number {
  const wrong = wrongAmong(answers).slice(0, MOST_WEIGHED);
  const different = new Map(wrong.map((one) => [keyOf(one.found), one]));
  return [...different.values()].reduce((bits, one) => bits + bitsOfAnswer(one), 0);
}

/** The bits in how many cases are wrong, in which ones, and in their answers. */
export const bitsIn = (answers: readonly Weighed[]): number =>
  Math.log2(Math.max(wrongAmong(answers).length, 1)) + bitsOfPicking(answers) + bitsOfAnswers(answers);

/** A case, as one step of an account bears on it. `right` is what the account gave before that step. */
export interface Effect extends Weighed {
  /** The step changes the answer. */
  isChanged: boolean;
  /** The whole account gives the answer that was found. */
  isGiven: boolean;
}

const isMended = (one: Effect): boolean => one.isChanged && one.isGiven && !sameAnswer(one.found, one.right);
const isSpoilt = (one: Effect): boolean => one.isChanged && !one.isGiven && sameAnswer(one.found, one.right);

/** Whether a step spoils more answers than it mends. */
export const isDisproved = (effects: readonly Effect[]): boolean =>
  effects.filter(isSpoilt).length > effects.filter(isMended).length;

/**
 * Whether the answers prove a step that takes so many bits to state. Where a win is expected and where none is are
 * weighed apart, since a broken program tends to err on one side only. Where most answers are wrong, it is no feat
 * to foretell that some are.
 */
export function provesStep(effects: readonly Effect[], bitsToState: number): boolean {
  const bitsOfSide = (wins: boolean): number => {
    const side = effects.filter(({ right }) => winsIn(right) === wins);
    const others = side.filter((one) => !isMended(one));
    return bitsOfPicking(side) - bitsOfPicking(others) + bitsOfAnswers(side.filter(isMended));
  };
  return bitsOfSide(true) + bitsOfSide(false) >= BITS_FOR_PROOF + bitsToState;
}

/** Whether the program behaves as a step says it does, wherever that makes a difference. */
export function isBorneOut(effects: readonly Effect[]): boolean {
  const changed = effects.filter(({ isChanged }) => isChanged);
  const given = changed.filter(({ isGiven }) => isGiven).length;
  const spoilt = changed.filter(isSpoilt).length;
  return given > 0 && given >= BORNE_OUT.given * changed.length && spoilt <= BORNE_OUT.spoilt * given;
}

/** Whether a wrong answer claims its win too early, or too late or not at all, or is wrong in some other way. */
export function leaningOf({ found, right }: Weighed): "early" | "late" | "other" {
  const timeOf = (answer: Answer): number =>
    winsIn(answer) ? Number(answer[0].kind === "count" && answer[0].value) : Number.POSITIVE_INFINITY;
  if (timeOf(found) < timeOf(right)) return "early";
  return timeOf(found) > timeOf(right) ? "late" : "other";
}

/**
 * Whether a step is more than a corner of some other fault. A program that needs two lines never wins with a row
 * alone, but it does not miss the rows: it misses as much elsewhere.
 */
export function standsOut(effects: readonly Effect[], step: keyof typeof MOST_ALIKE): boolean {
  const [commonest] = [...groupBy(effects.filter(isMended), leaningOf).values()].sort((a, b) => b.length - a.length);
  if (!commonest) return false;
  const [like] = commonest;
  const others = effects.filter(({ right, isChanged }) => !isChanged && winsIn(right) === winsIn(like.right));
  const alike = others.filter((one) => !one.isGiven && leaningOf(one) === leaningOf(like));
  return alike.length <= MOST_ALIKE[step] * others.length;
}
