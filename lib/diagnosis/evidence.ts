// Weighs outputs in bits. A program that is broken in some other way would give just these answers with a chance of
// about 1 in 2 to that power.
import { type Answer, keyOf, sameAnswer, winsIn } from "../engine/answers.js";
import { answerOf, type Program } from "../engine/program.js";
import type { Aligned } from "../verdict/align.js";
import type { Hypothesis } from "./hypothesis.js";
import { agrees, type Observation } from "./observations.js";
import type { Tested } from "./search.js";

/** With some twenty rival mistakes on a small input, this leaves chance under 1 in 100. */
export const BITS_FOR_PROOF = 11;
/** A second or third mistake is picked from about 32. */
export const BITS_PER_MISTAKE = 5;

/** How many of a hypothesis's mistakes cannot be read off the output. */
export const guessesIn = ({ made }: Hypothesis): number =>
  made.filter(({ mistake }) => !mistake.inWording && !mistake.selfEvident).length;

/** A near count is easier to hit than a far one. No win, or no answer, is what any broken program gives. */
function bitsOfAnswer([found]: Answer, [right]: Answer): number {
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

/** An answer that a hypothesis accounts for. A case with no answer has no lines. */
type Counted = Pick<Observation, "found" | "right">;

const wrongAmong = (counted: readonly Counted[]): Counted[] =>
  counted.filter(({ found, right }) => !sameAnswer(found, right));

const bitsOfPicking = (counted: readonly Counted[]): number =>
  bitsOfChoosing(wrongAmong(counted).length, counted.length);

/** An answer that comes again adds nothing. */
function bitsOfAnswers(counted: readonly Counted[]): number {
  const different = new Map(wrongAmong(counted).map((one) => [keyOf(one.found), one]));
  return [...different.values()].reduce((bits, { found, right }) => bits + bitsOfAnswer(found, right), 0);
}

/** The bits in how many cases are wrong, in which ones, and in their answers. */
const bitsIn = (counted: readonly Counted[]): number =>
  Math.log2(Math.max(wrongAmong(counted).length, 1)) + bitsOfPicking(counted) + bitsOfAnswers(counted);

/**
 * The bits in the answers that a program does not give, which a rule added to it must account for. Where it finds a
 * win and where it finds none are weighed apart, since a broken program tends to err on one side only.
 */
export function bitsBeyond(program: Program, observations: readonly Observation[]): number {
  const counted = observations.map((one) => ({
    found: one.found,
    right: agrees(program, one) ? one.found : answerOf(program, one.game),
  }));
  const sides = [true, false].map((wins) => counted.filter(({ right }) => winsIn(right) === wins));
  return sides.reduce((bits, side) => bits + bitsOfPicking(side) + bitsOfAnswers(side), 0);
}

/** The evidence for a fit. If it has gaps, only the answers that it foretells are counted. */
export function bitsFor({ program, gaps }: Tested, outputs: readonly Aligned[]): number {
  const counted = outputs.flatMap(({ input: { cases, answers }, found, cut }) => {
    const all = answers.map((right, index) => ({ right, found: found[index] ?? [] }));
    if (gaps === 0 && !cut) return all;
    const predicted = [...program.play(cases, program)];
    return all.filter(({ found }, index) => found.length > 0 && sameAnswer(found, predicted[index] ?? []));
  });
  // A count that does not match its list is one of about as many values as there are cases, in one of as many places.
  const miscounted = outputs.filter(({ facts }) => facts.some(({ kind }) => kind === "wrong-count"));
  return miscounted.reduce((bits, { input }) => bits + 2 * Math.log2(input.cases.length), bitsIn(counted));
}
