// Marks a class by building and running each student's program, several students at a time.
import { availableParallelism } from "node:os";
import { posix } from "node:path";
import { type Files, whyUnopened } from "../../lib/classes/download.js";
import {
  type Gradebook,
  gradebookOf,
  type MarkOptions,
  openClass,
  type StudentMarks,
  type TestMark,
} from "../../lib/classes/gradebook.js";
import type { Homework } from "../../lib/classes/layout.js";
import type { HandIn } from "../../lib/classes/students.js";
import type { TestNames } from "../../lib/classes/test-names.js";
import { NO_DIAGNOSIS } from "../../lib/diagnosis/diagnosis.js";
import { firstBytes } from "../../lib/input/source.js";
import type { Test, TestResult } from "../../lib/judge/test-program.js";
import { describeTestResult } from "../../lib/report/test-report.js";
import { Progress } from "../progress.js";
import { Builder } from "./builder.js";
import { ENDINGS } from "./languages.js";
import type { Sandbox } from "./sandbox.js";
import { findProgram, isProgram, isSource, type NoProgram, type Sources } from "./sources.js";

export interface RunOptions extends MarkOptions {
  /** The time limit of each test. */
  seconds: number;
  sandbox?: Sandbox;
}

export async function markPrograms(set: Files, group: Files, options: RunOptions): Promise<Gradebook> {
  const { seconds, sandbox, lenient } = options;
  const opened = await openClass(set, group, options, programsFor);
  const { handIns, format } = opened;
  const tests = opened.tests.map(({ name, input, solved }) => ({
    name,
    input: firstBytes(input),
    solved,
  }));

  // The sources are read again in their turn, so that a large class is never all in memory.
  const languages = new Set(
    handIns.flatMap((handIn) => {
      const program = programOf(handIn);
      return "language" in program ? program.language : [];
    }),
  );
  const builder = new Builder(seconds, sandbox);
  await onAllCores([...languages], "toolchains", (language) => builder.prove(language));

  const students = await onAllCores(handIns, "students", async (handIn): Promise<StudentMarks> => {
    const sources = programOf(handIn);
    if ("verdict" in sources) return notRun(handIn, sources, tests);
    const result = await builder.test(sources, format, { tests, lenient, withRulings: true, everyTest: true });
    const program = {
      file: sources.main.path,
      language: sources.language.name,
      report: describeTestResult(result),
    };
    return { ...handIn.student, ...marksFrom(result), program };
  });
  const used = new Set(
    handIns.flatMap(({ files }) =>
      files.filter(({ path }) => isSource(path) || isProgram(path)).map(({ entry }) => entry),
    ),
  );
  return gradebookOf(opened, { students, used, wanted: `programs (${ENDINGS})` });
}

/** In a flat folder, a student is a file such as ana.py. */
const programsFor = (tests: TestNames): Homework => ({
  tests,
  isWork: isProgram,
  ownerOfLoose: (fileName) => (isProgram(fileName) ? posix.parse(fileName.replace(/\.txt$/i, "")).name : undefined),
});

function programOf({ files }: HandIn): Sources | NoProgram {
  const found = findProgram(files);
  const [unopened] = files.flatMap(({ entry }) => whyUnopened(entry) ?? []);
  const isMissing = "verdict" in found && found.verdict === "missing";
  return isMissing && unopened ? { verdict: "unreadable", detail: unopened } : found;
}

function notRun({ student }: HandIn, why: NoProgram, tests: readonly Test[]): StudentMarks {
  const results = tests.map(({ name }) => ({ test: name, passed: false, ...why }));
  return { ...student, passed: 0, results, ...NO_DIAGNOSIS(), firstWrong: null };
}

function marksFrom(result: TestResult): Omit<StudentMarks, keyof HandIn["student"]> {
  const { causes, alternatives, certain, findings } = result;
  const results: TestMark[] = [
    ...result.tests.map(({ name, verdict, passed }) => ({ test: name, verdict, passed })),
    ...result.notRun.map((test) => ({ test, verdict: result.verdict, passed: false })),
  ];
  const passed = results.filter((one) => one.passed).length;
  return { passed, results, causes, alternatives, certain, findings, firstWrong: null };
}

/** Does a job for each item, one for each core at a time, and shows the progress. The first failure ends it. */
async function onAllCores<Item, Result>(
  items: Item[],
  things: string,
  job: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const progress = new Progress(things);
  const results: Result[] = [];
  const waiting = [...items.entries()].reverse();
  let done = 0;
  async function work(): Promise<void> {
    while (waiting.length > 0) {
      const [index, item] = waiting.pop() as [number, Item];
      progress.show(done, items.length);
      results[index] = await job(item);
      done++;
    }
  }
  try {
    await Promise.all(Array.from({ length: availableParallelism() }, work));
    return results;
  } finally {
    waiting.length = 0;
    progress.clear();
  }
}
