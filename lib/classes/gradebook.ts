// A class from its download to its gradebook. Only the marking of one student's work differs for outputs and programs.
import { UsageError } from "../input/diagnostics.js";
import type { Review } from "../judge/review.js";
import type { FormatName } from "../problems/formats.js";
import type { NameDecoder } from "../sets/names.js";
import type { Entry, Skipped } from "../sets/set.js";
import type { SolvedSet, SolvedTest } from "../sets/solved-set.js";
import { garbledNames } from "../sets/zip-names.js";
import type { ReadOptions } from "../solve/solver.js";
import { outputLimit } from "../verdict/submission.js";
import type { Departure, Outcome, Rules, Verdict } from "../verdict/verdict.js";
import { type Files, listClass, solveTests } from "./download.js";
import { whyHeld } from "./held.js";
import type { Homework, LayoutName, Student } from "./layout.js";
import { ClassBudget, type Limits } from "./limits.js";
import { findStudents, type HandIn } from "./students.js";
import { nothingToMark } from "./teacher-slips.js";
import { TestNames } from "./test-names.js";

/** How one student did on one test. */
export interface TestMark {
  test: string;
  verdict: Verdict | "missing" | "ambiguous" | "unreadable" | "not-text";
  passed: boolean;
  /** The test is lost, though every answer is right. */
  hasRightAnswers?: true;
  /** Why there is no verdict on the work itself. */
  detail?: string;
}

/** One student's result, whether their outputs or their program were marked. If `held` is set, it makes no grade. */
export interface StudentMarks extends Student, Review {
  /** The same as `name`. */
  displayName: string;
  passed: number;
  /** In the order of the gradebook's tests. */
  results: TestMark[];
  departures: Departure[];
  /** If their program was run: its main file, and why it fails. */
  program?: { file: string; language: string; report: string };
}

/** A class's marks, and what to know before trusting them. */
export interface Gradebook {
  format: FormatName;
  /** How the students were told apart. */
  layout: LayoutName;
  warnings: string[];
  /** The tests that count, and those that have only open cases. */
  tests: string[];
  uncounted: string[];
  students: StudentMarks[];
  /** The class's files that were not marked, but for the tests' own inputs. */
  unmatched: string[];
  /** The set's files that are not tests, and the inputs that cannot be used. */
  skipped: Skipped[];
  rejected: Skipped[];
}

/** How each way in tells its user to count open cases, to have programs run, and to give the encoding of names. */
const ADVICE = {
  rulings: "set withRulings",
  programs: "only the command bingo-judge mark runs programs",
  encoding: "",
};

export interface MarkOptions extends ReadOptions, Rules {
  /** Reads the names in a zip that are not UTF-8. */
  decodeName?: NameDecoder;
  limits?: Limits;
  advice?: Partial<typeof ADVICE>;
}

export interface OpenClass extends SolvedSet {
  /** Those of `tests` that have a case that counts. */
  counted: SolvedTest[];
  rules: Rules;
  homework: Homework;
  layout: LayoutName;
  entries: Entry[];
  handIns: HandIn[];
  budget: ClassBudget;
  advice: typeof ADVICE;
}

/** What was made of one student's work. Nothing in it depends on anybody else's. */
export interface Marking extends Pick<StudentMarks, "results" | "departures" | "program"> {
  handIn: HandIn;
  /** The files that the marks came from. */
  used: Entry[];
  /** Why this may not be the work that they meant to have marked. */
  doubt?: string;
  /** Whether the work is for another problem. Absent if none of it was found wrong. */
  answers?(format: FormatName): boolean | Promise<boolean>;
  /** Is the same for students who hand in the same wrong answers to most tests. */
  wrongAnswers?: string;
  /** Is called only when everybody has their marks. */
  review(): Reviewed | Promise<Reviewed>;
}

/** To name the rulings takes time, so a review may give the departures again, with theirs. */
export type Reviewed = Review & { departures?: Departure[] };

/** Solves the tests, and finds the students. No student's file is read yet, but for their zips. */
export async function openClass(
  set: Files,
  group: Files,
  options: MarkOptions,
  homeworkFor: (tests: TestNames, advice: OpenClass["advice"]) => Homework,
): Promise<OpenClass> {
  const budget = new ClassBudget(options.limits);
  const advice = { ...ADVICE, ...options.advice };
  const rules = { lenient: options.lenient, withRulings: options.withRulings };
  const solved = await solveTests(set, options, budget);
  for (const test of solved.tests) budget.require("outputBytes", outputLimit(test.solved));
  const counted = solved.tests.filter((test) => test.solved.hasCountedCase(rules));
  if (counted.length === 0)
    throw new UsageError(
      `no test counts, as the statement leaves all their cases open; to mark by our rulings, ${advice.rulings}`,
    );
  const names = solved.tests.map(({ name }) => name);
  const homework = homeworkFor(new TestNames(names, () => budget.check()), advice);
  const entries = await listClass(group, budget, options.decodeName);
  const { layout, handIns } = findStudents(entries, homework);
  budget.require("marks", handIns.length * counted.length);
  const warnings = [...solved.warnings, ...garbledNames(entries, advice.encoding)];
  const received = entries.map(({ name }) => name);
  if (handIns.length === 0) throw nothingToMark(received, homework);
  return { ...solved, warnings, counted, rules, homework, layout, entries, handIns, budget, advice };
}

export function markOf(test: string, outcome: Pick<TestMark, "verdict"> & Omit<Partial<Outcome>, "verdict">): TestMark {
  const { verdict, passed = false, hasRightAnswers, detail } = outcome;
  return { test, verdict, passed, ...(!passed && hasRightAnswers && { hasRightAnswers }), ...(detail && { detail }) };
}

export async function gradebookOf(opened: OpenClass, markings: readonly Marking[]): Promise<Gradebook> {
  const { format, layout, warnings, skipped, rejected, entries, homework } = opened;
  // This looks at the clock, so it comes before the reviews, which may use up the time.
  const used = new Set(markings.flatMap((marking) => marking.used));
  const unmatched = entries.flatMap((one) => (used.has(one) || homework.tests.isInput(one.name) ? [] : one.name));
  const students: StudentMarks[] = [];
  for (const marking of markings) {
    const { handIn, results, program } = marking;
    const { departures = marking.departures, ...review } = await marking.review();
    students.push({
      ...handIn.student,
      held: handIn.student.held ?? whyHeld(marking),
      displayName: handIn.student.name,
      passed: results.filter(({ passed }) => passed).length,
      results,
      departures,
      ...review,
      ...(program && { program }),
    });
  }
  const tests = opened.counted.map(({ name }) => name);
  const uncounted = opened.tests.filter(({ solved }) => !solved.hasCountedCase(opened.rules)).map(({ name }) => name);
  return { format, layout, warnings, tests, uncounted, students, unmatched, skipped, rejected };
}
