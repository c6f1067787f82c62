// The third answer: what can be said of the wrong answers that no account gives, with no theory of the program.
import { type Answer, sameLine, winsIn } from "../engine/answers.js";
import type { Aligned } from "../verdict/align.js";
import type { Account, Inquiry } from "./account.js";
import type { ProgramFact, Slant } from "./facts.js";
import { failingCase } from "./failing-case.js";
import { isOfTest, type Observation, spread } from "./observations.js";
import { commonTraits } from "./traits.js";

/** Of the wrong cases, and of the others. */
const MOST_CASES = 3000;

/** `shown` holds the example that will stand below these facts, and `share` is that of the budget. */
export function describe(
  inquiry: Inquiry,
  account: Account | undefined,
  shown: Aligned | undefined,
  share: number,
): ProgramFact[] {
  const { problem, observations, budget } = inquiry;
  const rest = account?.rest;
  const isLeft = (one: Observation): boolean => rest?.has(one) ?? one.isWrong;
  const tests = observations.filter(isOfTest);
  const [left, others] = [tests.filter(isLeft), tests.filter((one) => !isLeft(one))].map((all) =>
    spread(all, MOST_CASES),
  );
  const isSample = left.length + others.length < tests.length;
  const example = observations.find(({ output, index }) => output === shown && index === shown.wrong[0]);
  const shownLeft = example && isLeft(example) ? example : undefined;
  const smallest = shownLeft ?? left[0];

  const patterns = budget.within(share, () => [
    ...commonTraits(inquiry, left, others, shownLeft),
    ...commonSlant(left, shownLeft),
  ]);
  return [
    ...(patterns ?? []).map((fact) => ({ ...fact, isSample, isOfRest: rest !== undefined })),
    ...(smallest ? [failingCase(problem, smallest)] : []),
  ];
}

const has = (answer: Answer, lines: Answer): boolean =>
  lines.every((line) => answer.some((other) => sameLine(line, other)));
const countOf = ([line]: Answer): number => (line?.kind === "count" ? Number(line.value) : Number.NaN);
const hasSameCells = (found: Answer, right: Answer): boolean =>
  found.length === right.length &&
  found.every((line, i) => sameLine(line.kind === "cell" ? { ...line, value: right[i].value } : line, right[i]));

/** How a wrong answer can stand to the right one. */
const SLANTS: Record<Slant, (found: Answer, right: Answer) => boolean> = {
  "out-of-order": (found, right) => found.length === right.length && has(found, right) && has(right, found),
  "too-high": (found, right) => countOf(found) > countOf(right),
  "too-low": (found, right) => countOf(found) < countOf(right),
  "missed-win": (found, right) => !winsIn(found) && winsIn(right),
  "false-win": (found, right) => winsIn(found) && !winsIn(right),
  "more-lines": (found, right) => has(found, right) && !has(right, found),
  "fewer-lines": (found, right) => has(right, found) && !has(found, right),
  "other-values": hasSameCells,
};
/** Too many for chance to make them lean one way. A second slip may account for the few that do not. */
const SLANTED = { fewest: 12, share: 0.8 };

/** The way in which all wrong answers lean, or nearly all of many, if the example does too. */
function commonSlant(wrong: readonly Observation[], example?: Observation): ProgramFact[] {
  for (const slant of Object.keys(SLANTS) as Slant[]) {
    const leans = ({ found, right }: Observation): boolean => SLANTS[slant](found, right);
    const alike = wrong.filter(leans).length;
    // The right lines in another order are no chance, even once.
    const isAll = alike === wrong.length && alike >= (slant === "out-of-order" ? 1 : SLANTED.fewest);
    const isMost = alike >= Math.max(3 * SLANTED.fewest, SLANTED.share * wrong.length);
    if ((isAll || isMost) && (!example || leans(example)))
      return [{ kind: "slant", slant, wrong: wrong.length, alike }];
  }
  return [];
}

/** A program that is merely wrong gives one answer to a few cases, but not to this many that need others. */
const FEWEST_FOR_SAME = 6;

/** Whether every case gets the same answer, apart from the player's own name. */
export function sameAnswerFact(observations: readonly Observation[]): ProgramFact[] {
  const wrong = observations.filter(({ isWrong }) => isWrong).length;
  if (wrong < FEWEST_FOR_SAME) return [];
  const isLike = (a: Answer, b: Answer): boolean =>
    a.length === b.length && a.every((line, i) => line.kind === "name" || sameLine(line, b[i]));
  const [{ found, right }] = observations;
  if (observations.some((one) => !isLike(one.found, found))) return [];
  if (observations.every((one) => isLike(one.right, right))) return [];
  return [{ kind: "same-answer", line: found[0], cases: observations.length, wrong }];
}
