import { diagnose, type Workings } from "../diagnosis/diagnose.js";
import { type Diagnosis, NO_DIAGNOSIS } from "../diagnosis/diagnosis.js";
import { isKnown } from "../engine/answers.js";
import { answersOf, type Program, withMistake } from "../engine/program.js";
import type { Warning } from "../input/diagnostics.js";
import type { Source } from "../input/source.js";
import { squeeze } from "../input/text.js";
import type { FormatName } from "../problems/formats.js";
import type { ReadOptions, Summary } from "../solve/solver.js";
import { type Difference, firstDifference } from "../verdict/compare.js";
import { SolvedInput } from "../verdict/solved-input.js";
import { markOutput, type Submission, type Verdict } from "../verdict/submission.js";
import { summaryIfRight } from "./right-output.js";
import { firstWrongCase, type WrongCase } from "./wrong-case.js";

export interface Advice {
  id: string;
  advice: string;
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

/** An iterator can be read only once, and any other iterable may hand out the same one each time. */
const canReadTwice = (source: Source): boolean =>
  typeof source === "string" || ArrayBuffer.isView(source) || Array.isArray(source);

/** The verdict on an output, and why it is wrong. Throws `InputError` for a bad input. */
export function check(input: Source, output: Source, options: ReadOptions = {}): CheckResult {
  const summary = canReadTwice(input) && canReadTwice(output) ? summaryIfRight(input, output, options) : undefined;
  return summary ? acceptedResult(summary) : resultOf(markOutput(new SolvedInput(input, options), output));
}

export function acceptedResult({ format, cases, warnings, warningCount }: Summary): CheckResult {
  const nothingWrong = { casesRight: cases, difference: null, firstWrong: null, mistakes: [] };
  return { verdict: "accepted", format, cases, ...nothingWrong, ...NO_DIAGNOSIS(), warnings, warningCount };
}

export function resultOf(submission: Submission): CheckResult {
  const { input, verdict, text } = submission;
  const accepted = acceptedResult(input.summary);
  if (verdict === "accepted") return accepted;
  const workings = diagnose([submission]);
  const [output] = workings.outputs;
  return {
    ...accepted,
    verdict,
    casesRight: accepted.cases - output.wrong.length,
    difference: firstDifference(input.right, text),
    firstWrong: firstWrongCase(output, workings.proven),
    mistakes: loneMistakes(submission, workings),
    ...workings.diagnosis,
  };
}

/** In a wrong answer white space is set aside, so that a slip in the layout cannot hide one in the logic. */
function loneMistakes({ input, text, verdict }: Submission, { fits }: Workings): Advice[] {
  const form = verdict === "wrong-answer" ? squeeze : String;
  const found = form(text);
  function printsIt(program: Program): boolean {
    const answers = [...answersOf(program, input.cases)];
    const unknown = answers.findIndex((answer) => !answer.every(isKnown));
    if (unknown < 0) return found === form(program.print(answers));
    return found.startsWith(form(program.print(answers.slice(0, unknown))));
  }
  const hasRightAnswers = fits[0]?.made.length === 0 && fits[0].gaps === 0;
  const alone = fits.filter(({ made }) => made.length === 1);
  return input.problem.mistakes
    .filter((mistake) => {
      if (!mistake.inWording)
        return alone.some(({ made, program }) => made[0].mistake === mistake && printsIt(program));
      const isShown = mistake.sign?.test(text) ?? true;
      return hasRightAnswers && isShown && withMistake(input.problem.program, mistake).some(printsIt);
    })
    .map(({ id, advice }) => ({ id, advice }));
}
