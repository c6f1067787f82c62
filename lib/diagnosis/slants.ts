// What the wrong answers themselves share, whatever their cases are like.
import { type Answer, keyOf, sameLine, winsIn } from "../engine/answers.js";
import type { Aligned } from "../verdict/align.js";
import type { ProgramFact } from "./facts.js";
import type { Observation } from "./observations.js";

const has = (answer: Answer, lines: Answer): boolean =>
  lines.every((line) => answer.some((other) => sameLine(line, other)));
const countOf = ([line]: Answer): number => (line?.kind === "count" ? Number(line.value) : Number.NaN);

const sorted = (answer: Answer): string => `${answer.map((line) => keyOf([line])).sort()}`;
const withoutValues = (answer: Answer): string =>
  keyOf(answer.map((line) => (line.kind === "cell" ? { ...line, value: 0 } : line)));
const isOutOfOrder = ({ found, right }: Observation): boolean =>
  found.length === right.length && sorted(found) === sorted(right);

/** How a wrong answer can stand to the right one. Each completes "Each of the wrong answers …". */
const SLANTS: [says: string, holds: (found: Answer, right: Answer) => boolean][] = [
  ["is too high", (found, right) => countOf(found) > countOf(right)],
  ["is too low", (found, right) => countOf(found) < countOf(right)],
  ["misses a win", (found, right) => !winsIn(found) && winsIn(right)],
  ["claims a win where there is none", (found, right) => winsIn(found) && !winsIn(right)],
  ["has all the right lines, and others too", (found, right) => has(found, right) && !has(right, found)],
  ["has only some of the right lines", (found, right) => found.length < right.length && has(right, found)],
  ["lists the right cells, but with a wrong value", (found, right) => withoutValues(found) === withoutValues(right)],
];
/** Too many for chance to make them lean one way. A second slip may account for the few that do not. */
const SLANTED = { fewest: 12, share: 0.8 };

/** The way in which all wrong answers lean, or nearly all of many. */
export function commonSlant(observations: readonly Observation[]): ProgramFact[] {
  const wrong = observations.filter(({ isWrong }) => isWrong);
  const isMost = (some: number): boolean => some >= Math.max(3 * SLANTED.fewest, SLANTED.share * wrong.length);
  const outOfOrder = wrong.filter(isOutOfOrder).length;
  if (isMost(outOfOrder) || (outOfOrder > 0 && outOfOrder === wrong.length))
    return [{ kind: "lines-out-of-order", wrong: wrong.length, slanted: outOfOrder }];
  for (const [slant, holds] of SLANTS) {
    const slanted = wrong.filter(({ found, right }) => holds(found, right)).length;
    const isAll = slanted === wrong.length && slanted >= SLANTED.fewest;
    if (isAll || isMost(slanted)) return [{ kind: "slant", slant, wrong: wrong.length, slanted }];
  }
  return [];
}

const FEWEST_OUTPUTS = 4;

/** Whether a program counts its winners rightly each time, and then prints the wrong names. */
export function otherNamesFact(outputs: readonly Aligned[]): ProgramFact[] {
  const wrong = outputs.filter(({ wrong }) => wrong.length > 0);
  const hasRightCount = ({ input, facts, lines }: Aligned): boolean =>
    input.problem.matched === "by-name" &&
    facts.every(({ kind }) => kind === "listed-twice") &&
    lines.length === input.fileAnswers.flat().length;
  return wrong.length >= FEWEST_OUTPUTS && wrong.every(hasRightCount)
    ? [{ kind: "other-names", outputs: wrong.length }]
    : [];
}

/** A program that is merely wrong gives one answer to a few cases, but not to this many that need others. */
const FEWEST_FOR_SAME = 6;

/** Whether every case gets the same answer, apart from the player's own name. */
export function sameAnswerFact(observations: readonly Observation[]): ProgramFact[] {
  const wrong = observations.filter(({ isWrong }) => isWrong).length;
  if (wrong < FEWEST_FOR_SAME) return [];
  const formOf = (answer: Answer): string =>
    keyOf(answer.map((line) => (line.kind === "name" ? { kind: "name" } : line)));
  const [{ found, right }] = observations;
  const form = formOf(found);
  if (observations.some((one) => formOf(one.found) !== form)) return [];
  if (observations.every((one) => formOf(one.right) === formOf(right))) return [];
  return [{ kind: "same-answer", line: found[0], cases: observations.length, wrong }];
}
