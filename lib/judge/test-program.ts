// Tests a program, and says why it fails.
import { diagnose } from "../diagnosis/diagnose.js";
import { type Diagnosis, NO_DIAGNOSIS } from "../diagnosis/diagnosis.js";
import type { RunFact } from "../diagnosis/facts.js";
import { findingOf } from "../diagnosis/wording.js";
import { decodeFile } from "../input/encoding.js";
import { type FormatName, formatNamed } from "../problems/formats.js";
import { probe } from "../runs/probes.js";
import { smallestFailure, wrongCasesOf } from "../runs/smallest-failure.js";
import { type Outcome, type Runner, type Subject, type Test, type TestVerdict, Trial } from "../runs/trials.js";
import { type GenerateOptions, generate } from "./generate.js";
import { firstWrongCase, type WrongCase } from "./wrong-case.js";

export type { Outcome, Run, Runner, Test, TestVerdict } from "../runs/trials.js";

export interface TestOptions extends GenerateOptions, Pick<Subject, "lenient"> {
  /** In place of the generated suite. */
  tests?: readonly Test[];
  /** Go on after three time limits. */
  everyTest?: boolean;
  onProgress?(done: number, total: number): void;
}

export interface Reproducer extends Outcome {
  input: string;
  expected: string;
  found: string;
  /** The cases, from 1, that it answers wrongly. */
  wrongCases: number[];
  /** What it says of the first of them, if that can be drawn. */
  claimed: WrongCase["claimed"];
}

export interface TestResult extends Diagnosis {
  verdict: TestVerdict;
  format: FormatName;
  /** Every test was run, and passed. */
  passed: boolean;
  tests: ({ name: string; passed: boolean } & Outcome)[];
  /** The tests that were not run, as the program kept hanging. */
  notRun: string[];
  /** The smallest input on which the program was seen to fail. Null if it passes. */
  reproducer: Reproducer | null;
}

const MOST_HANGS = 3;
const MOST_SHOWN = 20_000;

/** A failure that a second run did not repeat. */
interface Unrepeated {
  trial: Trial;
  fact: RunFact;
}

export async function testProgram(format: string, runner: Runner, options: TestOptions = {}): Promise<TestResult> {
  const subject = { format: formatNamed(format).name, runner, lenient: options.lenient };
  const tests = options.tests ?? generate(subject.format, options);
  const { trials, unrepeated } = await runAll(subject, tests, options);

  const failed = trials.filter(({ passed }) => !passed);
  const flawed = failed.length > 0 ? failed : trials.filter(({ outcome }) => outcome.verdict !== "accepted");
  const worst = flawed.find(({ outcome }) => outcome.verdict !== "presentation-error") ?? flawed[0];
  const result = {
    verdict: worst?.outcome.verdict ?? "accepted",
    format: subject.format,
    passed: failed.length === 0,
    tests: trials.map(({ test, passed, outcome }) => ({ name: test.name, passed, ...outcome })),
    notRun: tests.slice(trials.length).map(({ name }) => name),
  };
  if (result.passed) return { ...result, ...NO_DIAGNOSIS(), reproducer: null };
  if (unrepeated) return { ...result, ...notRepeatable(unrepeated) };

  const smallest = await smallestFailure(
    subject,
    failed.filter(({ outcome }) => outcome.verdict === result.verdict),
  );
  const fact =
    trials.includes(smallest) || smallest.run.stopped ? undefined : smallest.differenceFrom(await smallest.again());
  if (fact) return { ...result, ...notRepeatable({ trial: smallest, fact }) };

  // These further runs are more chances for a false cause to be found out.
  const further = [smallest, ...(await passOfWrongCaseAlone(subject, smallest))];
  const workings = diagnose([...new Set([...trials, ...further])].map(({ submission }) => submission));
  const seen = await probe(subject, trials, smallest, workings);
  const { diagnosis } = workings;
  const findings = [
    ...seen.map((fact) => findingOf(fact, smallest.submission.input.problem.noun)),
    ...diagnosis.findings,
  ];
  return { ...result, ...diagnosis, findings, reproducer: reproducerOf(smallest) };
}

/** Runs each failure again. A time limit that then passes was a slow start, and is a pass. */
async function runAll(
  subject: Subject,
  tests: readonly Test[],
  { everyTest, onProgress }: TestOptions,
): Promise<{ trials: Trial[]; unrepeated?: Unrepeated }> {
  const trials: Trial[] = [];
  let unrepeated: Unrepeated | undefined;
  let hangs = 0;
  for (const test of tests) {
    if (hangs === MOST_HANGS && !everyTest) break;
    onProgress?.(trials.length, tests.length);
    const first = await Trial.onTest(subject, test);
    const hasHung = first.outcome.verdict === "time-limit";
    const second = first.passed || (hasHung && hangs >= MOST_HANGS) ? first : await first.again();
    if (hasHung && second.passed) {
      trials.push(second);
      continue;
    }
    trials.push(first);
    if (hasHung) hangs++;
    const fact = first.differenceFrom(second);
    if (fact) unrepeated ??= { trial: first, fact };
  }
  onProgress?.(tests.length, tests.length);
  return { trials, unrepeated };
}

/** If a wrong case passes when it comes alone, no cause that lies within one case is true. */
async function passOfWrongCaseAlone(subject: Subject, smallest: Trial): Promise<Trial[]> {
  const { problem, cases } = smallest.submission.input;
  const [wrong] = wrongCasesOf(smallest);
  if (wrong === undefined || cases.length === 1) return [];
  const alone = await Trial.onInput(subject, problem.write([cases[wrong]]));
  return alone?.passed ? [alone] : [];
}

/** Nothing else can be learnt from a program whose runs differ. */
const notRepeatable = ({ trial, fact }: Unrepeated): Pick<TestResult, keyof Diagnosis | "reproducer"> => ({
  ...NO_DIAGNOSIS(),
  findings: [findingOf(fact, trial.submission.input.problem.noun)],
  reproducer: reproducerOf(trial),
});

function reproducerOf(trial: Trial): Reproducer {
  const { test, submission, outcome, aligned } = trial;
  // An output with no answer at all blames no one case.
  const wrongCases = aligned.found.some(Boolean) ? wrongCasesOf(trial).map((index) => index + 1) : [];
  return {
    input: typeof test.input === "string" ? test.input : decodeFile(test.input),
    expected: test.output,
    found: submission.text.slice(0, test.output.length + MOST_SHOWN),
    wrongCases,
    claimed: wrongCases.length > 0 ? (firstWrongCase(aligned, [])?.claimed ?? null) : null,
    ...outcome,
  };
}
