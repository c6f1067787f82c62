// Marks a class that hands in an output for each test.
import { setImmediate } from "node:timers/promises";
import { UsageError } from "../input/diagnostics.js";
import { groupBy } from "../input/group-by.js";
import { quote } from "../input/text.js";
import { remembering, reviewOf } from "../judge/review.js";
import { readName } from "../sets/names.js";
import type { Entry } from "../sets/set.js";
import type { SolvedTest } from "../sets/solved-set.js";
import { judge } from "../verdict/judge.js";
import type { Submission } from "../verdict/submission.js";
import { type Files, whyUnopened } from "./download.js";
import {
  type Gradebook,
  gradebookOf,
  type MarkOptions,
  openClass,
  type StudentMarks,
  type TestMark,
} from "./gradebook.js";
import type { Homework } from "./layout.js";
import type { Budget } from "./limits.js";
import { OtherProblem } from "./other-problem.js";
import type { HandedFile } from "./students.js";
import { fileNameOf, mayBeOutput, type TestNames } from "./test-names.js";

/** Of one student's wrong outputs, so many are diagnosed, with so much text beyond the right answers' length. */
const DIAGNOSED = { outputs: 200, bytes: 8 * 2 ** 20 };
const MOST_RIVALS_NAMED = 5;

export async function markClass(set: Files, group: Files, options: MarkOptions = {}): Promise<Gradebook> {
  const opened = await openClass(set, group, options, outputsFor);
  const { format, names, budget } = opened;
  const handIns = opened.handIns.map((handIn) => ({ ...handIn, outputs: outputsByTest(handIn.files, names) }));
  const isHandedIn = (test: string): boolean => handIns.some(({ outputs }) => outputs.has(test));
  const leftOut = names.all.filter((test) => options.optionalTests?.includes(test) && !isHandedIn(test));
  const tests = opened.tests.filter(({ name }) => !leftOut.includes(name));

  const review = remembering(reviewOf);
  const otherProblem = new OtherProblem(format);
  const students: StudentMarks[] = [];
  for (const { student, files, outputs } of handIns) {
    const [unopened] = files.flatMap(({ entry }) => whyUnopened(entry) ?? []);
    const { results, submissions } = markStudent(tests, outputs, { unopened, budget, lenient: options.lenient });
    otherProblem.see(submissions);
    const passed = results.filter((result) => result.passed).length;
    students.push({ ...student, passed, results, ...review(submissions) });
    // Node lets go of a closed inflater only in a later turn of the event loop.
    await setImmediate();
  }

  const other = students.some(({ passed }) => passed > 0) ? undefined : otherProblem.found();
  if (other) throw new UsageError(`the outputs look like answers to ${other}, but the tests are for ${format}`);
  const used = new Set(handIns.flatMap(({ outputs }) => [...outputs.values()].flat()));
  const wanted = `outputs that are named for the tests, such as ${quote(`${names.all[0]}.out`, 80)} (programs need the command's --run)`;
  return gradebookOf(opened, { students, used, wanted, leftOut });
}

/** With only one test, a file needs no test's name. */
function outputsFor(tests: TestNames): Homework {
  const hasOneTest = tests.all.length === 1;
  return {
    tests,
    isWork: (path) =>
      hasOneTest ? mayBeOutput(path) : tests.split(fileNameOf(path)) !== undefined || tests.testOf(path) !== undefined,
    ownerOfLoose(fileName) {
      const prefix = tests.split(fileName)?.prefix;
      if (prefix || !hasOneTest) return prefix;
      return mayBeOutput(fileName) ? readName(fileName).stem || fileName : undefined;
    },
  };
}

/** A file that has a test's own name comes before one that only ends with it, as ana_1.out does. */
function outputsByTest(files: readonly HandedFile[], tests: TestNames): Map<string, Entry[]> {
  const named = byTest(files, ({ path, firstPath }) => tests.testOf(path) ?? tests.testOf(firstPath));
  const used = new Set([...named.values()].flat());
  const rest = files.filter(({ entry }) => !used.has(entry));
  const prefixed = byTest(
    rest,
    ({ firstPath, entry }) => (tests.split(fileNameOf(firstPath)) ?? tests.split(fileNameOf(entry.name)))?.test,
  );

  const outputs = new Map([...prefixed, ...named]);
  if (outputs.size > 0 || tests.all.length > 1) return outputs;
  return byTest(files, ({ path }) => (mayBeOutput(path) ? tests.all[0] : undefined));
}

function byTest(files: readonly HandedFile[], testOf: (file: HandedFile) => string | undefined): Map<string, Entry[]> {
  const groups = groupBy(files, (file) => testOf(file) ?? "");
  groups.delete("");
  return new Map([...groups].map(([test, own]) => [test, own.map(({ entry }) => entry)]));
}

function markStudent(
  tests: readonly SolvedTest[],
  outputs: Map<string, Entry[]>,
  { unopened, budget, lenient = false }: { unopened?: string; budget: Budget; lenient?: boolean },
): { results: TestMark[]; submissions: Submission[] } {
  const submissions: Submission[] = [];
  const room = { ...DIAGNOSED };
  const results = tests.map((test): TestMark => {
    const failure = { test: test.name, passed: false };
    const files = outputs.get(test.name);
    if (!files && unopened) return { ...failure, verdict: "unreadable", detail: unopened };
    if (!files) return { ...failure, verdict: "missing" };
    const submission = markCopies(test, files, budget);
    if ("detail" in submission) return { ...failure, ...submission };

    const passed = submission.verdict === "accepted" || (lenient && submission.verdict === "presentation-error");
    if (passed) {
      // White space that is forgiven needs no diagnosis.
      const isExact = submission.verdict === "accepted";
      submissions.push(
        isExact ? submission : judge(test.solved, { output: test.solved.right }, { name: test.name }).output,
      );
    } else {
      room.bytes -= Math.max(submission.text.length - test.solved.right.length, 0);
      room.outputs--;
      if (room.bytes >= 0 && room.outputs >= 0) submissions.push(submission);
    }
    return { test: test.name, verdict: verdictOf(submission), passed };
  });
  return { results, submissions };
}

function verdictOf({ kind, endless, verdict }: Submission): TestMark["verdict"] {
  if (kind) return "not-text";
  return endless ? "output-limit" : verdict;
}

/** Several files for one test are no doubt if they all say the same. */
function markCopies(
  { name, solved }: SolvedTest,
  files: readonly Entry[],
  budget: Budget,
): Submission | { verdict: "unreadable" | "ambiguous"; detail: string } {
  let first: Submission | undefined;
  for (const file of files) {
    try {
      if (file.barred) throw new Error(file.barred);
      const copy = judge(solved, { output: file.content }, { name, withRulings: true }).output;
      first ??= copy;
      if (copy.verdict === first.verdict && copy.text === first.text) continue;
      const rivals = files.slice(0, MOST_RIVALS_NAMED).map((rival) => rival.name);
      return { verdict: "ambiguous", detail: rivals.join(", ") };
    } catch (error) {
      return { verdict: "unreadable", detail: `${file.name}: ${(error as Error).message}` };
    } finally {
      budget.check();
    }
  }
  return first as Submission;
}
