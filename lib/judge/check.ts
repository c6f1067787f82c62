import { outputOf, type Program, withMistake } from "../engine/program.js";
import type { Warning } from "../input/diagnostics.js";
import type { Source } from "../input/source.js";
import { squeeze } from "../input/text.js";
import type { Claimed, Grade } from "../problems/common/interpretation.js";
import { range } from "../problems/common/random.js";
import type { FormatName } from "../problems/formats.js";
import type { ReadOptions } from "../solve/solver.js";
import { fails, prints } from "./causes.js";
import { clip, type Difference, firstDifference } from "./compare.js";
import { type Diagnosis, diagnose, type Workings } from "./diagnose.js";
import { type Attempt, Paper, type Verdict } from "./paper.js";

export interface Advice {
  id: string;
  advice: string;
}

export interface WrongCase {
  case: number;
  expected: string;
  found: string;
  /** What `found` says of the card, if that can be drawn and is not what `expected` says. */
  claimed: Claimed | null;
  /** A file of its own that holds the case, and the others that the program needs in order to fail. */
  input: string;
  /** How many cases that file has. */
  inputCases: number;
}

export interface CheckResult extends Diagnosis {
  verdict: Verdict;
  format: FormatName;
  cases: number;
  casesRight: number;
  /** Null if the output is accepted. */
  difference: Difference | null;
  /** Null unless some case is answered wrongly, or not at all. */
  firstWrong: WrongCase | null;
  /** Every known mistake that alone gives this very output. */
  mistakes: Advice[];
  /** About the input. */
  warnings: Warning[];
  warningCount: number;
}

/** The verdict on an output, and why it is wrong. Throws `InputError` for a bad input. */
export function check(input: Source, output: Source, options: ReadOptions = {}): CheckResult {
  return resultOf(new Paper(input, options).attempt(output));
}

export function resultOf(attempt: Attempt): CheckResult {
  const { paper, verdict, text } = attempt;
  const { format, cases, warnings, warningCount } = paper.summary;
  const workings = diagnose([attempt]);
  const grade = workings.grades.get(attempt);
  return {
    verdict,
    format,
    cases,
    casesRight: cases - (grade?.wrong.length ?? 0),
    difference: verdict === "accepted" ? null : firstDifference(paper.right, text),
    firstWrong: grade ? firstWrongCase(attempt, grade, workings) : null,
    mistakes: verdict === "accepted" ? [] : loneMistakes(attempt, workings),
    ...workings.diagnosis,
    warnings,
    warningCount,
  };
}

/** In a wrong answer white space is set aside, so that a slip in the layout cannot hide one in the logic. */
function loneMistakes({ paper, text, verdict }: Attempt, { suspects }: Workings): Advice[] {
  const form = verdict === "wrong-answer" ? squeeze : undefined;
  const found = form?.(text) ?? text;
  return paper.problem.mistakes
    .filter((mistake) => {
      const alone = suspects.filter(({ mistakes }) => mistakes.length === 1 && mistakes[0].mistake === mistake);
      const wordingOnly = mistake.inWording && suspects[0]?.mistakes.length === 0;
      const programs = wordingOnly ? withMistake(paper.problem.program, mistake) : alone.map(({ program }) => program);
      return programs.some((program) => prints(program, paper.cases, found, form));
    })
    .map(({ id, advice }) => ({ id, advice }));
}

export function firstWrongCase(attempt: Attempt, grade: Grade, { suspects, standsAlone }: Workings): WrongCase | null {
  const { paper } = attempt;
  // Where the answers are not in turn, an output that holds none blames no one case.
  const isBare =
    paper.problem.sharesCalls && grade.wrong.length === paper.cases.length && paper.interpret(attempt).isBare;
  if (grade.wrong.length === 0 || (isBare && suspects.length === 0)) return null;
  const [index] = grade.wrong;
  const { found, claimed } = grade.answerTo(index);
  const programs = suspects.map(({ program }) => program);
  const needed = programs.length > 0 ? casesNeeded(paper, index, programs) : standsAlone ? [index] : upTo(paper, index);
  const cases = needed.map((i) => paper.cases[i]);
  const input = paper.problem.write(cases);
  const expected = isBare ? outputOf(paper.problem.program, cases) : paper.answers[index];
  return {
    case: index + 1,
    expected,
    found: clip(found),
    claimed,
    input,
    inputCases: needed.length,
  };
}

/** With no cause known, a case may fail only after the others. Where answers are not in turn, later ones matter too. */
const upTo = ({ problem, cases }: Paper, index: number): number[] =>
  range(0, problem.sharesCalls ? cases.length - 1 : index);

const PARTNERS = 50;

/** The fewest cases, with this one among them, on which all these programs fail. */
function casesNeeded(paper: Paper, index: number, programs: readonly Program[]): number[] {
  const earlier = range(Math.max(index - PARTNERS, 0), index - 1).reverse();
  const later = range(index + 1, Math.min(index + PARTNERS, paper.cases.length - 1));
  const choices = [
    [index],
    ...earlier.map((other) => [other, index]),
    ...later.map((other) => [index, other]),
    range(0, index),
  ];
  const showsFault = (choice: number[]): boolean => {
    const cases = choice.map((i) => paper.cases[i]);
    const right = squeeze(outputOf(paper.problem.program, cases));
    return programs.every((program) => fails(program, cases, right, squeeze));
  };
  return choices.find(showsFault) ?? range(0, paper.cases.length - 1);
}
