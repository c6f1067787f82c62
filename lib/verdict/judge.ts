// The one ladder. Every way in gets its verdict here, for an output or for a run.
import { sameAnswer } from "../engine/answers.js";
import type { Source } from "../input/source.js";
import { type Aligned, align } from "./align.js";
import { compare } from "./compare.js";
import { type Excused, withOpenCases } from "./open-cases.js";
import { parse } from "./parse.js";
import type { SolvedInput } from "./solved-input.js";
import { type Origin, readOutput, type Submission } from "./submission.js";
import type { Outcome, Rules, Run } from "./verdict.js";

export interface Judgement {
  outcome: Outcome;
  /** An open case costs nothing if it has any answer. */
  casesRight: number;
  /** The open cases, from 0, that are answered otherwise than we rule. */
  departed: number[];
  /** What the output says of each case. It is worked out when asked for, as a right output needs none. */
  readonly output: Aligned;
}

export type Work = { output: Source } | Run;

/** Judges an output file, given as `{ output }`, or a run. */
export function judge(input: SolvedInput, work: Work, options: Rules & Partial<Origin> = {}): Judgement {
  const { name, role = "test" } = options;
  const ending = endingOf(work);
  const submission = readOutput(input, work.output, { name, role }, ending !== undefined);
  if (!ending && submission.verdict === "accepted") return accepted(submission);

  const excused = excuse(submission, options);
  const { output, departed, lostAt } = excused;
  const { verdict, detail } = ladder(excused, ending, options);
  const isExcused = (index: number): boolean => !output.counts[index] && index < (lostAt ?? Infinity);
  const right = output.found.filter(
    (lines, index) => lines && (isExcused(index) || sameAnswer(lines, input.answers[index])),
  );
  return {
    outcome: {
      verdict,
      passed: passes(verdict, options),
      hasRightAnswers: lostAt === undefined && hasRightAnswers(output),
      ...(detail && { detail }),
    },
    casesRight: right.length,
    departed,
    output,
  };
}

type Ending = NonNullable<Run["stopped"]> | "runtime-error";

function ladder(
  { output, departed, lostAt }: Excused,
  ending: Ending | undefined,
  rules: Rules,
): Pick<Outcome, "verdict" | "detail"> {
  const { input, verdict, notText } = output;
  const cannotTell = (detail: string) => ({ verdict: "cannot-tell", detail }) as const;
  if (ending === "starved") return cannotTell("The machine was too busy to give the program its time.");
  if (notText && !ending) return { verdict: "wrong-answer" };
  const isOurs = !ending && lostAt === undefined && departed.length === 0 && passes(verdict, rules);
  if (!input.hasCountedCase(rules) && !isOurs)
    return cannotTell("The output is not ours, but the statement leaves every case of this input open.");
  if (ending) return { verdict: ending };
  if (verdict === "wrong-answer" || lostAt === undefined) return { verdict };
  const stops = output.found.slice(lostAt + 1).every((lines) => !lines) && output.found.at(-1) === undefined;
  const before = output.counts.includes(true) ? " The answers that count are right up to there." : "";
  return cannotTell(
    `The output ${stops ? "stops" : "loses its place"} at ${input.problem.noun} ${lostAt + 1}, which the statement leaves open.${before}`,
  );
}

const passes = (verdict: Outcome["verdict"], { lenient = false }: Rules): boolean =>
  verdict === "accepted" || (lenient && verdict === "presentation-error");

function endingOf(work: Work): Ending | undefined {
  if (!("status" in work)) return undefined;
  return work.stopped ?? (work.status === 0 ? undefined : "runtime-error");
}

function accepted(submission: Submission): Judgement {
  let output: Aligned | undefined;
  return {
    outcome: { verdict: "accepted", passed: true, hasRightAnswers: true },
    casesRight: submission.input.cases.length,
    departed: [],
    get output() {
      output ??= align(parse(submission));
      return output;
    },
  };
}

function excuse(submission: Submission, { withRulings }: Rules): Excused {
  const mayDepart = submission.verdict !== "accepted" && submission.input.open.includes(true);
  const excused = mayDepart ? withOpenCases(submission, !withRulings) : undefined;
  const asItIs = (): Excused => ({ output: align(parse(submission)), departed: [] });
  if (!excused || excused.output.notText) return asItIs();
  // An output that has our words is never worse than a presentation error.
  return submission.verdict === "wrong-answer" || excused.output.verdict === "accepted" ? excused : asItIs();
}

/** A misspelt answer is a wrong one. A prompt beside a right one is not. */
function hasRightAnswers({ verdict, wrong, facts, found, placed, counts, text, input }: Aligned): boolean {
  if (verdict !== "wrong-answer") return true;
  if (wrong.length + facts.length > 0) return false;
  const excused = new Set(found.flatMap((lines, index) => (counts[index] ? [] : (lines ?? []))));
  return placed.every(
    (line) =>
      excused.has(line) || compare(input.problem.word([line]), text.slice(line.start, line.end)) !== "wrong-answer",
  );
}
