// Runs a failing program on ever smaller inputs.
import { winOf } from "../engine/program.js";
import type { Case } from "../engine/rules.js";
import { shrink } from "./shrink.js";
import { type Subject, Trial } from "./trials.js";
import { fairTo } from "./variations.js";

/** Shrinking ends at the first of these, but a slow program gets a fair number of runs. */
const LIMITS = { runs: 400, hangs: 2, milliseconds: 4000, runsAtLeast: 80 };

/** The cases, from 0, that a run which ends well answers wrongly or not at all. */
export const wrongCasesOf = (trial: Trial): number[] =>
  trial.outcome.verdict === "wrong-answer" ? trial.aligned.wrong : [];

/** Something is wrong beyond the wording: an answer, a count, or one answer too many. */
const hasWrongAnswers = ({ outcome, aligned }: Trial): boolean =>
  outcome.verdict === "wrong-answer" && aligned.wrong.length + aligned.facts.length > 0;

/** The wrong case of a run that is easiest to follow: one that rests on no ruling of ours, and has a short answer. */
function plainestFault(trial: Trial): { trial: Trial; wrong?: number; intricacy: number } {
  const { problem, cases, answers } = trial.submission.input;
  const faults = wrongCasesOf(trial)
    .slice(0, 20)
    .map((wrong) => {
      const rulings = problem.rulings(cases[wrong], winOf(problem.program, cases[wrong]));
      return { trial, wrong, intricacy: 100 * rulings.length + answers[wrong].length };
    });
  return faults.sort((a, b) => a.intricacy - b.intricacy)[0] ?? { trial, intricacy: Number.MAX_VALUE };
}

/** It keeps to one kind of failure, so that a wrong answer does not shrink into a mere prompt or a missing newline. */
export async function smallestFailure(subject: Subject, failures: readonly Trial[]): Promise<Trial> {
  const [{ trial: start, wrong }] = failures
    .map(plainestFault)
    .sort((a, b) => a.intricacy - b.intricacy || a.trial.test.input.length - b.trial.test.input.length);
  const { input } = start.submission;
  const needsWrongAnswers = hasWrongAnswers(start);
  const isFair = fairTo(input);
  const deadline = Date.now() + LIMITS.milliseconds;
  const known = new Map([[input.text, true]]);
  let [smallest, hangs] = [start, 0];

  async function stillFails(cases: Case[]): Promise<boolean | undefined> {
    const isLate = known.size > LIMITS.runsAtLeast && Date.now() > deadline;
    if (known.size > LIMITS.runs || hangs >= LIMITS.hangs || isLate) return undefined;
    const text = input.problem.write(cases);
    if (known.has(text)) return known.get(text);
    if (!isFair(text)) return false;
    const trial = await Trial.onInput(subject, text);
    if (trial?.outcome.verdict === "time-limit") hangs++;
    const isAlike = trial?.passed === false && trial.outcome.verdict === start.outcome.verdict;
    const fails = isAlike && (!needsWrongAnswers || hasWrongAnswers(trial));
    if (fails) smallest = trial;
    known.set(text, fails);
    return fails;
  }
  await shrink(input.problem, input.cases, wrong, stillFails);
  return smallest;
}
