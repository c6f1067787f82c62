// A class from its download to its gradebook. Only the marking of one student's work differs for outputs and programs.
import { UsageError } from "../input/diagnostics.js";
import { listed, quote } from "../input/text.js";
import type { Review } from "../judge/review.js";
import type { FormatName } from "../problems/formats.js";
import { isHidden, type NameDecoder } from "../sets/names.js";
import type { Entry, Skipped } from "../sets/set.js";
import type { SolvedSet, SolvedTest } from "../sets/solved-set.js";
import type { ReadOptions } from "../solve/solver.js";
import type { Departure, Outcome, Rules, Verdict } from "../verdict/verdict.js";
import { type Files, listClass, solveTests } from "./download.js";
import { whyHeld } from "./held.js";
import type { Homework, LayoutName, Student } from "./layout.js";
import { Budget, type Limits } from "./limits.js";
import { passesMost, slipIn } from "./slips.js";
import { findStudents, type HandIn } from "./students.js";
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
  budget: Budget;
  advice: typeof ADVICE;
}

/** What was made of one student's work. Nothing in it depends on anybody else's. */
export interface Marking extends Pick<StudentMarks, "results" | "departures" | "program"> {
  handIn: HandIn;
  /** The files that the marks came from. */
  used: Entry[];
  /** Why this may not be the work that they meant to have marked. */
  doubt?: string;
  /** Whether the work is for another problem. Absent if nothing of it was judged. */
  answers?(format: FormatName): boolean | Promise<boolean>;
  /** Is the same for students who hand in the same wrong answers to most tests. */
  wrongAnswers?: string;
  /** Is called only when everybody has their marks. It may also give the departures again, with their rulings. */
  review(): Review | Promise<Review>;
}

/** Solves the tests, and finds the students. No student's file is read yet, but for their zips. */
export async function openClass(
  set: Files,
  group: Files,
  options: MarkOptions,
  homeworkFor: (tests: TestNames, advice: OpenClass["advice"]) => Homework,
): Promise<OpenClass> {
  const budget = new Budget(options.limits);
  const advice = { ...ADVICE, ...options.advice };
  const rules = { lenient: options.lenient, withRulings: options.withRulings };
  const solved = await solveTests(set, options, budget);
  budget.checkTests(solved.tests);
  const counted = solved.tests.filter((test) => test.solved.counts(rules));
  if (counted.length === 0)
    throw new UsageError(
      `no test counts, as the statement leaves all their cases open; to mark by our rulings, ${advice.rulings}`,
    );
  const names = solved.tests.map(({ name }) => name);
  const homework = homeworkFor(new TestNames(names, () => budget.check()), advice);
  const entries = await listClass(group, budget, options.decodeName);
  const { layout, handIns } = findStudents(entries, homework);
  budget.checkMarks(handIns.length * counted.length);
  return { ...solved, counted, rules, homework, layout, entries, handIns, budget, advice };
}

export function markOf(test: string, outcome: Pick<TestMark, "verdict"> & Omit<Partial<Outcome>, "verdict">): TestMark {
  const { verdict, passed = false, hasRightAnswers, detail } = outcome;
  return { test, verdict, passed, ...(!passed && hasRightAnswers && { hasRightAnswers }), ...(detail && { detail }) };
}

/** Throws if the class is being marked in the wrong way, as a gradebook of zeros would hide the cause. */
export async function requireNoSlip(opened: OpenClass, markings: readonly Marking[]): Promise<void> {
  const slip = whyNothingIsMarked(opened, markings) ?? (await slipIn(markings, opened));
  if (slip) throw new UsageError([slip, ...garbledNames(opened)].join("; "));
}

export async function gradebookOf(opened: OpenClass, markings: readonly Marking[]): Promise<Gradebook> {
  const { format, layout, skipped, rejected } = opened;
  // This looks at the clock, so it comes before the reviews, which may use up the time.
  const unmatched = unmatchedIn(opened, markings);
  const students: StudentMarks[] = [];
  for (const marking of markings) {
    const { handIn, results, departures, program } = marking;
    students.push({
      ...handIn.student,
      held: handIn.student.held ?? whyHeld(marking),
      displayName: handIn.student.name,
      passed: results.filter(({ passed }) => passed).length,
      results,
      departures,
      ...(await marking.review()),
      ...(program && { program }),
    });
  }
  const tests = opened.counted.map(({ name }) => name);
  const uncounted = opened.tests.filter(({ solved }) => !solved.counts(opened.rules)).map(({ name }) => name);
  const warnings = [...opened.warnings, ...garbledNames(opened), ...nobodyPasses(markings)];
  return { format, layout, warnings, tests, uncounted, students, unmatched, skipped, rejected };
}

function unmatchedIn({ entries, homework }: OpenClass, markings: readonly Marking[]): string[] {
  const used = new Set(markings.flatMap(({ used }) => used));
  return entries.filter((entry) => !used.has(entry) && !homework.tests.isInput(entry.name)).map(({ name }) => name);
}

function whyNothingIsMarked(opened: OpenClass, markings: readonly Marking[]): string | undefined {
  const verdictsOf = ({ results }: Marking): string[] => results.map(({ verdict }) => verdict);
  const isUnmarked = (verdict: string): boolean => verdict === "missing" || verdict === "unreadable";
  if (!markings.every((marking) => verdictsOf(marking).every(isUnmarked))) return undefined;

  const withNothing = markings.find((marking) => !verdictsOf(marking).includes("unreadable"));
  if (!withNothing && markings.length > 0) return `no student's work could be read: ${whyHeld(markings[0])}`;
  const names = (withNothing?.handIn.student.received ?? unmatchedIn(opened, markings)).slice(0, 3);
  // An empty class is for the caller to word.
  if (names.length === 0) return undefined;
  const received = listed(names.map((name) => quote(name, 80)));
  return `nothing could be marked: the class has ${received}, but the files should be ${opened.homework.wanted}`;
}

function garbledNames({ entries, advice }: OpenClass): string[] {
  const example = entries.find(({ garbled, name }) => garbled && !isHidden(name));
  if (!example) return [];
  return [`some names are not UTF-8, and may be misspelt, such as ${quote(example.name, 60)}${advice.encoding}`];
}

function nobodyPasses(markings: readonly Marking[]): string[] {
  if (markings.length === 0 || markings.some(passesMost)) return [];
  return ["nobody passes most of the tests; make sure that these are the tests that the class was given"];
}
