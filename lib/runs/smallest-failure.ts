// Runs a failing program on ever smaller inputs.
import { winOf } from "../engine/program.js";
import type { Case } from "../engine/rules.js";
import { shrink } from "./shrink.js";
import { hasHung, runAgain, runProbe, type Subject, type Trial } from "./trials.js";
import { fairTo } from "./variations.js";

/** Shrinking ends at the first of these, but a slow program gets a fair number of runs. */
const LIMITS = { runs: 400, milliseconds: 3000, runsAtLeast: 60, hangSeconds: 1.5 };
/** A further run on a small input is given this many times the program's usual time, within these bounds. */
const PATIENCE = { times: 4, least: 0.2, most: 1, unknown: 0.5 };

/** How long a further run may take. A hang is then cheap, and a program that is only slow passes no probe. */
export function patienceFor(trials: readonly Trial[]): number {
  const times = trials.flatMap(({ run }) => (run.stopped ? [] : (run.seconds ?? []))).sort((a, b) => a - b);
  if (times.length === 0) return PATIENCE.unknown;
  return Math.min(Math.max(PATIENCE.times * times[times.length >> 1], PATIENCE.least), PATIENCE.most);
}

/** What a run that was stopped has cost. It is taken to be no less than its CPU time, or than a short limit. */
export const hangSecondsOf = (trial?: Trial): number =>
  trial && hasHung(trial) ? Math.max(trial.wallSeconds, trial.run.seconds ?? PATIENCE.unknown) : 0;

/** The cases, from 0, that a run which ends well answers wrongly or not at all. */
export const wrongCasesOf = ({ verdict, judgement }: Trial): number[] =>
  verdict === "wrong-answer" ? judgement.output.wrong : [];

/** Something is wrong beyond the wording: an answer, a count, or one answer too many. */
const hasWrongAnswers = ({ verdict, judgement: { output } }: Trial): boolean =>
  verdict === "wrong-answer" && output.wrong.length + output.facts.length > 0;

/** The wrong case of a run that is easiest to follow: one that rests on no ruling of ours, and has a short answer. */
function plainestFault(trial: Trial): { trial: Trial; wrong?: number; intricacy: number } {
  const { problem, cases, answers } = trial.task.solved;
  const faults = wrongCasesOf(trial)
    .slice(0, 20)
    .map((wrong) => {
      const rulings = problem.rulings(cases[wrong], winOf(problem.program, cases[wrong]));
      return { trial, wrong, intricacy: 100 * rulings.length + answers[wrong].length };
    });
  return faults.sort((a, b) => a.intricacy - b.intricacy)[0] ?? { trial, intricacy: Number.MAX_VALUE };
}

/** It keeps to one kind of failure, so that a wrong answer does not shrink into a mere prompt or a missing newline. */
export async function smallestFailure(subject: Subject, failures: readonly Trial[], patience: number): Promise<Trial> {
  const [{ trial: start, wrong }] = failures
    .map(plainestFault)
    .sort((a, b) => a.intricacy - b.intricacy || a.trial.task.input.length - b.trial.task.input.length);
  const input = start.task.solved;
  const needsWrongAnswers = hasWrongAnswers(start);
  const isFair = fairTo(input);
  const deadline = Date.now() + LIMITS.milliseconds;
  const known = new Map([[input.text, true]]);
  let [smallest, hangSeconds] = [start, 0];

  async function stillFails(cases: Case[]): Promise<boolean | undefined> {
    const isLate = known.size > LIMITS.runsAtLeast && Date.now() > deadline;
    if (known.size > LIMITS.runs || hangSeconds >= LIMITS.hangSeconds || isLate) return undefined;
    const text = input.problem.write(cases);
    if (known.has(text)) return known.get(text);
    if (!isFair(text)) return false;
    const trial = await runProbe(subject, text, start.verdict === "time-limit" ? patience : undefined);
    hangSeconds += hangSecondsOf(trial);
    const isAlike = trial?.passed === false && trial.verdict === start.verdict;
    const fails = isAlike && (!needsWrongAnswers || hasWrongAnswers(trial));
    if (fails) smallest = trial;
    known.set(text, fails);
    return fails;
  }
  await shrink(input.problem, input.cases, wrong, stillFails);
  if (smallest === start || start.verdict !== "time-limit") return smallest;
  // It was stopped early, so it fails only if it passes the whole limit too.
  const confirmed = await runAgain(subject, smallest);
  return confirmed.verdict === "time-limit" && confirmed !== smallest ? confirmed : start;
}
