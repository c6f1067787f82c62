// A beam search for the fewest known mistakes with which a program gives the outputs' answers.
import { sameLine } from "../engine/answers.js";
import type { Problem } from "../problems/problem.js";
import type { Aligned } from "../verdict/align.js";
import type { Budget } from "./budget.js";
import { type Fit, fitOf, type Mismatch } from "./fit.js";
import { extensions, type Hypothesis, hypothesisOf } from "./hypothesis.js";

export interface Tested extends Hypothesis, Fit {}

export const MOST_MISTAKES = 3;
const BEAM_WIDTH = 30;
/** What it takes to put a hypothesis together, however soon it fails. */
const WORK_PER_HYPOTHESIS = 1500;

/**
 * Each round adds one mistake to the hypotheses that fit furthest. The search ends at the first exact fits; without
 * any, it gives the best of those that fit wherever both they and the output say something. One of those that
 * foretells most of the answers ends it too.
 */
export function search(problem: Problem, outputs: readonly Aligned[], budget: Budget): Tested[] {
  const mistakes = problem.mistakes.filter(({ inWording }) => !inWording);
  function test(hypothesis: Hypothesis): Tested {
    budget.spend(WORK_PER_HYPOTHESIS);
    return Object.assign(fitOf(hypothesis.program, outputs), hypothesis);
  }
  const root = test(hypothesisOf(problem.program));
  const answers = outputs.reduce((sum, { input }) => sum + input.cases.length, 0);
  let beam = [root];
  const partial: Tested[] = [];

  for (let round = 0; ; round++) {
    const fitting = beam.filter(({ mismatch }) => !mismatch);
    const exact = fitting.filter(({ gaps }) => gaps === 0);
    if (exact.length > 0) return exact;
    partial.push(...fitting);
    const isSettled = fitting.some(({ foretold }) => foretold > answers / 2);
    if (round === MOST_MISTAKES || isSettled) return best(partial);

    const next = new Map<string, Tested>();
    // No further mistake can fill a gap in what is known of a program.
    const parents = beam.filter(({ mismatch, meetsUnknown }) => mismatch || !meetsUnknown);
    for (const parent of parents.sort(furthestFirst).slice(0, BEAM_WIDTH)) {
      for (const hypothesis of extensions(parent, mistakes, problem)) {
        if (next.has(hypothesis.key)) continue;
        const child = test(hypothesis);
        if (bearsOn(child, parent)) next.set(child.key, child);
      }
    }
    beam = [...next.values()];
  }
}

const END: Mismatch = { output: Number.MAX_VALUE, line: 0 };

function furthestFirst({ mismatch: a = END }: Fit, { mismatch: b = END }: Fit): number {
  return b.output - a.output || b.line - a.line;
}

/** Some mistake must change what goes wrong first, so only those that do are followed. */
function bearsOn(child: Fit, parent: Fit): boolean {
  if (!parent.mismatch) return !child.mismatch && (child.gaps < parent.gaps || child.foretold > parent.foretold);
  if (furthestFirst(child, parent) !== 0) return true;
  const [before, after] = [parent.mismatch.predicted, child.mismatch?.predicted];
  return before && after ? !sameLine(before, after) : before !== after;
}

/** A partial fit is worth the wrong answers that it foretells, less what its mistakes could foretell by chance. */
function best(partial: readonly Tested[]): Tested[] {
  const worth = ({ foretold, made }: Tested): number => foretold - 2.5 * made.length;
  const most = Math.max(0, ...partial.map(worth));
  return partial.filter((hypothesis) => worth(hypothesis) === most);
}
