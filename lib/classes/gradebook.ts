// A class from its download to its gradebook. In between, outputs.ts marks outputs, or the command runs programs.
import { UsageError } from "../input/diagnostics.js";
import { listed, plural, quote } from "../input/text.js";
import type { Review } from "../judge/review.js";
import type { FormatName } from "../problems/formats.js";
import type { NameDecoder } from "../sets/names.js";
import type { Entry, Skipped } from "../sets/set.js";
import type { SolvedSet } from "../sets/solved-set.js";
import { garbledNamesWarning } from "../sets/zip-names.js";
import type { ReadOptions } from "../solve/solver.js";
import type { Verdict } from "../verdict/verdict.js";
import { type Files, listClass, solveTests } from "./download.js";
import type { Homework, LayoutName } from "./layout.js";
import { Budget, type Limits } from "./limits.js";
import { findStudents, type HandIn, type Student } from "./students.js";
import { TestNames } from "./test-names.js";

export interface TestMark {
  test: string;
  verdict: Verdict | "missing" | "ambiguous" | "unreadable" | "not-text";
  passed: boolean;
  /** Why a file is unreadable, or which files are in doubt. */
  detail?: string;
}

export interface StudentMarks extends Student, Review {
  passed: number;
  results: TestMark[];
  /** If their program was run: its main file, and what `test` says of it. */
  program?: { file: string; language: string; report: string };
}

export interface Gradebook {
  format: FormatName;
  /** How the students were told apart. */
  layout: LayoutName;
  /** What to know before trusting the marks. */
  warnings: string[];
  tests: string[];
  students: StudentMarks[];
  /** The class's files that were not marked, but for the tests' own inputs. */
  unmatched: string[];
  /** The set's files that are not tests, and the inputs that cannot be used. */
  skipped: Skipped[];
  rejected: Skipped[];
  /** The optional tests for which nobody handed in a file. */
  leftOut: string[];
}

export interface MarkOptions extends ReadOptions {
  /** An output with the right words passes, whatever white space lies between them. */
  lenient?: boolean;
  /** Tests that are left out if nobody handed in a file for them. */
  optionalTests?: readonly string[];
  /** Reads the names in a zip that are not UTF-8. */
  decodeName?: NameDecoder;
  limits?: Limits;
}

export interface OpenClass extends SolvedSet {
  names: TestNames;
  layout: LayoutName;
  entries: Entry[];
  handIns: HandIn[];
  budget: Budget;
}

/** Solves the tests, and finds the students. No student's file is read yet, but for their zips. */
export async function openClass(
  set: Files,
  group: Files,
  options: MarkOptions,
  homeworkFor: (tests: TestNames) => Homework,
): Promise<OpenClass> {
  const budget = new Budget(options.limits);
  const solved = await solveTests(set, options, budget.limits.testBytes);
  const names = new TestNames(
    solved.tests.map(({ name }) => name),
    () => budget.check(),
  );
  const entries = await listClass(group, budget, options.decodeName);
  const { layout, handIns } = findStudents(entries, homeworkFor(names));
  budget.checkMarks(handIns.length * solved.tests.length);
  return { ...solved, names, layout, entries, handIns, budget };
}

export interface Marking {
  students: StudentMarks[];
  /** The files that the marks came from. */
  used: Set<Entry>;
  /** Ends the sentence "but the files should be …". */
  wanted: string;
  leftOut?: string[];
}

/** Throws if nobody's work could be marked, as a gradebook of zeros would hide the cause. */
export function gradebookOf(opened: OpenClass, { students, used, wanted, leftOut = [] }: Marking): Gradebook {
  const { format, layout, names, entries, skipped, rejected } = opened;
  const unmatched = entries.filter((entry) => !used.has(entry) && !names.isInput(entry.name)).map(({ name }) => name);
  const garbled = garbledNamesWarning(entries);
  const reason = whyNothingIsMarked(students, unmatched, wanted);
  if (reason) throw new UsageError(garbled ? `${reason}; ${garbled}` : reason);

  const warnings = [unreadableWarning(students), garbled, nobodyPassesWarning(students)].flatMap((one) => one ?? []);
  const tests = names.all.filter((test) => !leftOut.includes(test));
  return { format, layout, warnings, tests, students, unmatched, skipped, rejected, leftOut };
}

const reasonsUnreadable = ({ results }: StudentMarks): string[] => [
  ...new Set(results.flatMap(({ verdict, detail }) => (verdict === "unreadable" ? `${detail}` : []))),
];

function whyNothingIsMarked(students: StudentMarks[], unmatched: string[], wanted: string): string | undefined {
  const isUnmarked = ({ verdict }: TestMark): boolean => verdict === "missing" || verdict === "unreadable";
  if (!students.every(({ results }) => results.every(isUnmarked))) return undefined;

  const [reason] = students.flatMap(reasonsUnreadable);
  const withNothing = students.find((student) => reasonsUnreadable(student).length === 0);
  if (reason && !withNothing) return `no student's work could be read: ${reason}`;
  const example = withNothing?.received.slice(0, 3) ?? unmatched.slice(0, 3);
  // An empty class is for the caller to word.
  if (example.length === 0) return undefined;
  const received = listed(example.map((name) => quote(name, 80)));
  return `nothing could be marked: the class has ${received}, but the files should be ${wanted}${reason ? `; also, ${reason}` : ""}`;
}

function unreadableWarning(students: StudentMarks[]): string | undefined {
  const reasons = students.map(reasonsUnreadable).filter((own) => own.length > 0);
  if (reasons.length === 0) return undefined;
  return `${plural(reasons.flat().length, "file")} of ${plural(reasons.length, "student")} could not be read`;
}

function nobodyPassesWarning(students: StudentMarks[]): string | undefined {
  if (students.length < 2 || students.some(({ passed }) => passed > 0)) return undefined;
  return "nobody passes any test; make sure that the class was given this problem, and these tests";
}
