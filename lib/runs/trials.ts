// Runs of a program, through a runner that the caller passes in. Nothing in the library starts a process.
import type { RunFact } from "../diagnosis/facts.js";
import { decode, quote } from "../input/text.js";
import type { FormatName } from "../problems/formats.js";
import { firstDifference } from "../verdict/compare.js";
import { type Judgement, judge } from "../verdict/judge.js";
import { SolvedInput } from "../verdict/solved-input.js";
import { type Origin, outputLimit } from "../verdict/submission.js";
import type { Outcome, Rules, Run } from "../verdict/verdict.js";

/** A run may ask for a shorter time limit than the usual one, in `seconds`. A runner is free to ignore it. */
export type Runner = (input: string | Uint8Array, maxOutputBytes: number, seconds?: number) => Promise<Run>;

/** The program under test, and what it is held to. */
export interface Subject extends Rules {
  format: FormatName;
  runner: Runner;
}

/** An input to run it on. */
export interface Task extends Origin {
  input: string | Uint8Array;
  solved: SolvedInput;
}

/** One run on one input. */
export interface Trial extends Outcome {
  task: Task;
  run: Run;
  judgement: Judgement;
  wallSeconds: number;
}

export async function runTask(subject: Subject, task: Task, seconds?: number): Promise<Trial> {
  const start = performance.now();
  const run = await subject.runner(task.input, outputLimit(task.solved), seconds);
  const wallSeconds = (performance.now() - start) / 1000;
  const judgement = judge(task.solved, run, { ...subject, name: task.name, role: task.role });
  return { ...judgement.outcome, task, run, judgement, wallSeconds };
}

/** A run beyond the tests. It tells nothing if the runner throws, or if the input has a case that does not count. */
export async function runProbe(subject: Subject, input: string, seconds?: number): Promise<Trial | undefined> {
  const solved = new SolvedInput(input, { format: subject.format });
  if (solved.excuses(subject)) return undefined;
  const trial = await runTask(subject, { role: "probe", input, solved }, seconds).catch(() => undefined);
  return trial?.verdict === "cannot-tell" ? undefined : trial;
}

/** The same run once more. If the runner throws or cannot tell, the first stands. */
export async function runAgain(subject: Subject, first: Trial): Promise<Trial> {
  const second = await runTask(subject, first.task).catch(() => first);
  return second.verdict === "cannot-tell" ? first : second;
}

/** The same test less its open cases, laid out as it was if that is a layout that we can write. */
export function withoutOpenCases(task: Task): Task {
  const { problem, cases, open, text, summary } = task.solved;
  const { write } = problem.layouts.find((layout) => layout.write(cases) === text) ?? problem;
  const input = write(cases.filter((_, index) => !open[index]));
  return { ...task, input, solved: new SolvedInput(input, { format: summary.format }) };
}

/** Endless recursion takes about as long to fill the memory as a loop takes to pass the time limit. */
export const hasHung = ({ verdict }: Trial): boolean => verdict === "time-limit" || verdict === "memory-limit";

export const endsWell = ({ run }: Trial): boolean => !run.stopped && run.status === 0;

/** How two runs on one input differ. A program that is stopped may have got any distance. */
export function differenceOf(one: Trial, other: Trial): RunFact | undefined {
  if (one.run.stopped && other.run.stopped) return undefined;
  const fact = { kind: "not-repeatable", test: one.task.name ?? "the smallest failing input" } as const;
  const [first, second] = [one, other].map(({ verdict }) => `gets the verdict ${verdict}`);
  if (first !== second) return { ...fact, first, second };
  if (Buffer.compare(one.run.output, other.run.output) === 0) return undefined;
  const { line, expected, found } = firstDifference(decode(one.run.output), decode(other.run.output));
  const shown = (text: string | null): string => (text === null ? "nothing" : quote(text.replace(/\n$/, "")));
  return { ...fact, first: `prints ${shown(expected)} on line ${line}`, second: shown(found) };
}
