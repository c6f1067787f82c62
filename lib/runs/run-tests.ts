// Runs a program on its tests, and picks the run that decides each.
import type { RunFact } from "../diagnosis/facts.js";
import {
  differenceOf,
  hasHung,
  runAgain,
  runTask,
  type Subject,
  type Task,
  type Trial,
  withoutOpenCases,
} from "./trials.js";

export interface RunOptions {
  /** Go on after three time limits. */
  everyTest?: boolean;
  /** Is called before each test, and after the last. */
  onProgress?(done: number, total: number): void;
}

export interface TestRuns {
  /** The deciding run of each test that counts, in order. A test that was not run has none. */
  decided: Trial[];
  /** The runs on the tests that have open cases, as they were given. */
  onOpenCases: Trial[];
  /** A failure that a second run did not repeat. */
  unrepeated?: { trial: Trial; fact: RunFact };
}

const MOST_HANGS = 3;
/** A program whose runs differ shows it within its first few failures. */
const FAILURES_REPEATED = 3;
/** Time enough for a small test in any language, where a run that is stopped decides nothing. */
const GLANCE_SECONDS = 0.5;

export async function runTests(subject: Subject, tasks: readonly Task[], options: RunOptions): Promise<TestRuns> {
  const runs: TestRuns = { decided: [], onOpenCases: [] };
  const counted = tasks.filter(({ solved }) => solved.hasCountedCase(subject));
  const keepsHanging = (): boolean => runs.decided.filter(hasHung).length >= MOST_HANGS;
  let isWorthWaiting = false;

  for (const [done, task] of counted.entries()) {
    if (keepsHanging() && !isWorthWaiting) {
      isWorthWaiting = options.everyTest === true && (await passesAny(subject, runs.decided, counted.slice(done)));
      if (!isWorthWaiting) break;
    }
    options.onProgress?.(done, tasks.length);
    runs.decided.push(await decide(subject, task, runs));
  }

  // What a program makes of the open cases is of interest only if it gets some other test right.
  const isOfInterest = counted.length === 0 || runs.decided.some(({ hasRightAnswers }) => hasRightAnswers);
  const open = isOfInterest && !keepsHanging() ? tasks.filter(({ solved }) => !solved.hasCountedCase(subject)) : [];
  for (const [done, task] of open.entries()) {
    options.onProgress?.(counted.length + done, tasks.length);
    const trial = await runTask(subject, task);
    runs.onOpenCases.push(trial);
    if (trial.run.stopped) break;
  }
  options.onProgress?.(tasks.length, tasks.length);
  return runs;
}

/** A program that passes no test gets no grade, so the whole limit need not be waited out on each. */
async function passesAny(subject: Subject, decided: readonly Trial[], rest: readonly Task[]): Promise<boolean> {
  if (decided.some(({ passed }) => passed)) return true;
  for (const task of rest) if ((await runTask(subject, task, GLANCE_SECONDS)).passed) return true;
  return false;
}

/** An open case may have thrown a program off, so if it fails such a test, a run without them decides. */
async function decide(subject: Subject, task: Task, runs: TestRuns): Promise<Trial> {
  const trial = await runTask(subject, task);
  if (task.solved.open.includes(true)) runs.onOpenCases.push(trial);
  if (trial.passed) return trial;
  if (task.solved.excuses(subject)) return decide(subject, withoutOpenCases(task), runs);
  if (trial.verdict === "cannot-tell") return trial;

  if (hasHung(trial)) {
    // A runner that cannot count CPU time may have counted a slow start.
    const isSure = trial.run.seconds !== undefined || runs.decided.filter(hasHung).length >= MOST_HANGS;
    return isSure ? trial : runAgain(subject, trial);
  }
  if (runs.decided.filter(({ passed }) => !passed).length < FAILURES_REPEATED) {
    const fact = differenceOf(trial, await runAgain(subject, trial));
    if (fact) runs.unrepeated ??= { trial, fact };
  }
  return trial;
}
