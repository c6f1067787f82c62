// Tests a program, and says why it fails.
import { diagnose } from "../diagnosis/diagnose.js";
import { type Diagnosis, noDiagnosis } from "../diagnosis/diagnosis.js";
import type { RunFact } from "../diagnosis/facts.js";
import { findingOf } from "../diagnosis/wording.js";
import { UsageError } from "../input/diagnostics.js";
import { decodeFile } from "../input/encoding.js";
import { type GenerateOptions, suiteInputs } from "../judge/generate.js";
import { firstWrongCase, type WrongCase } from "../judge/wrong-case.js";
import { type FormatName, formatNamed } from "../problems/formats.js";
import { checkAnswerFile } from "../verdict/answer-file.js";
import { departuresOf } from "../verdict/departures.js";
import { SolvedInput } from "../verdict/solved-input.js";
import type { Departure, Outcome, Rules, Run, Verdict } from "../verdict/verdict.js";
import { probe } from "./probes.js";
import { type RunOptions, runTests } from "./run-tests.js";
import { patienceFor, smallestFailure, wrongCasesOf } from "./smallest-failure.js";
import {
  differenceOf,
  endsWell,
  type Runner,
  runAgain,
  runProbe,
  type Subject,
  type Task,
  type Trial,
} from "./trials.js";
import { unreadCalls } from "./unread-calls.js";

/** `output` is the test's own answer, which is held to ours. `solved` spares solving a test again for each program. */
export interface Test {
  name: string;
  input: string | Uint8Array;
  output?: string;
  solved?: SolvedInput;
}

export interface TestOptions extends GenerateOptions, Rules, RunOptions {
  /** In place of the generated suite. */
  tests?: readonly Test[];
}

/** `status` and `stderr` are given for a program that crashed or was stopped. */
export type RunOutcome = Outcome & Partial<Pick<Run, "status" | "stderr" | "seconds" | "limit">>;

export interface Reproducer extends RunOutcome {
  input: string;
  expected: string;
  found: string;
  /** The cases, from 1, that it answers wrongly. */
  wrongCases: number[];
  /** What it says of the first of them, if that can be drawn. */
  claimed: WrongCase["claimed"];
}

export interface TestResult extends Diagnosis {
  verdict: Verdict;
  format: FormatName;
  /** Every test that counts was run, and passed. */
  passed: boolean;
  /** The tests that count. If none does, all of them. */
  tests: ({ name: string } & RunOutcome)[];
  /** Those that count but were not run, as the program does not build or keeps hanging. */
  notRun: string[];
  departures: Departure[];
  /** The smallest input on which the program was seen to fail. Null if it fails none. */
  reproducer: Reproducer | null;
  /** For compile-error: what the compiler said. */
  compilerOutput?: string;
}

type Why = Diagnosis & Pick<TestResult, "reproducer">;

const MOST_SHOWN = 20_000;
/** Any real fault is told before these. */
const MILDEST_LAST: Verdict[] = ["presentation-error", "cannot-tell"];

/**
 * Runs a program on a suite through your `runner`, and says why it fails.
 * @example
 * const { verdict, causes } = await testProgram("traditional", async (input) => {
 *   const { stdout, stderr, status, signal } = spawnSync("./bingo", { input });
 *   return { output: stdout, stderr: String(stderr), status: status ?? signal };
 * });
 */
export async function testProgram(format: string, runner: Runner, options: TestOptions = {}): Promise<TestResult> {
  const { lenient, withRulings } = options;
  const subject = { format: formatNamed(format).name, runner, lenient, withRulings };
  const tasks = tasksOf(subject.format, options);
  const counted = countedNames(tasks, options);
  const { decided, onOpenCases, unrepeated } = await runTests(subject, tasks, options);

  const trials = counted.length > 0 ? decided : onOpenCases;
  const failed = trials.filter(({ passed }) => !passed);
  const severity = ({ verdict }: Trial): number => MILDEST_LAST.indexOf(verdict);
  const [worst] = failed.toSorted((a, b) => severity(a) - severity(b));
  const verdict = (worst ?? trials.find((trial) => trial.verdict !== "accepted"))?.verdict ?? "accepted";
  const marks = {
    verdict,
    format: subject.format,
    passed: failed.length === 0,
    tests: trials.map((trial) => ({ name: `${trial.task.name}`, ...outcomeOf(trial) })),
    notRun: counted.slice(decided.length),
    departures: departuresOf([...new Set([...onOpenCases, ...failed])].map(({ judgement }) => judgement)),
  };
  if (marks.passed || verdict === "cannot-tell") return { ...marks, ...noDiagnosis(), reproducer: null };
  if (unrepeated) return { ...marks, ...notRepeatable(unrepeated.trial, unrepeated.fact) };
  return { ...marks, ...(await whyItFails(subject, trials, verdict)) };
}

/** The result for a program that does not build. */
export function notBuilt(format: FormatName, compilerOutput: string, options: TestOptions): TestResult {
  const notRun = countedNames(tasksOf(format, options), options);
  const nothing = { passed: false, tests: [], departures: [], ...noDiagnosis(), reproducer: null };
  return { verdict: "compile-error", format, ...nothing, notRun, compilerOutput };
}

function tasksOf(format: FormatName, options: TestOptions): Task[] {
  const tests: readonly Test[] = options.tests ?? suiteInputs(format, options);
  if (tests.length === 0) throw new UsageError("there is no test to run");
  return tests.map(({ name, input, output, solved = new SolvedInput(input, { format }) }) => {
    if (output !== undefined && output !== solved.right) checkAnswerFile(solved, `of ${name}`, output, options);
    return { role: "test", name, input, solved };
  });
}

const countedNames = (tasks: readonly Task[], rules: Rules): string[] =>
  tasks.flatMap(({ name, solved }) => (solved.hasCountedCase(rules) ? `${name}` : []));

function outcomeOf(trial: Trial): RunOutcome {
  const { status, stderr, seconds, limit } = trial.run;
  return { ...trial.judgement.outcome, ...(!endsWell(trial) && { status, stderr }), seconds, limit };
}

async function whyItFails(subject: Subject, decided: readonly Trial[], verdict: Verdict): Promise<Why> {
  const trials = decided.filter((trial) => trial.verdict !== "cannot-tell");
  const failures = trials.filter((trial) => trial.verdict === verdict);
  const smallest = await smallestFailure(subject, failures, patienceFor(trials));
  if (smallest.task.role === "probe" && !smallest.run.stopped) {
    const fact = differenceOf(smallest, await runAgain(subject, smallest));
    if (fact) return notRepeatable(smallest, fact);
  }

  // These further runs are more chances for a false cause to be found out.
  const further = [smallest, ...(await passOfWrongCaseAlone(subject, smallest))];
  const workings = diagnose(
    [...new Set([...trials, ...further])].map(({ judgement }) => judgement.output),
    { shown: smallest.judgement.output },
  );
  const seen = await probe(subject, trials, smallest, workings);
  const { diagnosis } = workings;
  const findings = [...seen.map((fact) => findingOf(fact, smallest.task.solved.problem.noun)), ...diagnosis.findings];
  const mayLeaveCalls = !endsWell(smallest) && diagnosis.causes.length + diagnosis.alternatives.length === 0;
  const causes = mayLeaveCalls ? await unreadCalls(subject, smallest, patienceFor(trials)) : diagnosis.causes;
  return { ...diagnosis, causes, findings, reproducer: reproducerOf(smallest) };
}

/** If a wrong case passes when it comes alone, no cause that lies within one case is true. */
async function passOfWrongCaseAlone(subject: Subject, smallest: Trial): Promise<Trial[]> {
  const { problem, cases } = smallest.task.solved;
  const [wrong] = wrongCasesOf(smallest);
  if (wrong === undefined || cases.length === 1) return [];
  const alone = await runProbe(subject, problem.write([cases[wrong]]));
  return alone?.passed ? [alone] : [];
}

/** Nothing else can be learnt from a program whose runs differ. */
const notRepeatable = (trial: Trial, fact: RunFact): Why => ({
  ...noDiagnosis(),
  findings: [findingOf(fact, trial.task.solved.problem.noun)],
  reproducer: reproducerOf(trial),
});

function reproducerOf(trial: Trial): Reproducer {
  const { input, solved } = trial.task;
  const { output } = trial.judgement;
  // An output with no answer at all blames no one case.
  const wrongCases = output.found.some(Boolean) ? wrongCasesOf(trial).map((index) => index + 1) : [];
  return {
    input: typeof input === "string" ? input : decodeFile(input),
    expected: solved.right,
    found: output.text.slice(0, solved.right.length + MOST_SHOWN),
    wrongCases,
    claimed: wrongCases.length > 0 ? (firstWrongCase(output, [])?.claimed ?? null) : null,
    ...outcomeOf(trial),
  };
}
