// Sets aside what an output says of the cases that the statement leaves open.
import type { Answer } from "../engine/answers.js";
import type { ParsedLine } from "../problems/common/parsing.js";
import { type Aligned, align } from "./align.js";
import { compare } from "./compare.js";
import { parse } from "./parse.js";
import { isOnCard } from "./spans.js";
import type { Submission } from "./submission.js";

export interface Excused {
  /** Judged on the cases that count. */
  output: Aligned;
  /** The open cases, from 0, that are answered otherwise than we rule. */
  departed: number[];
  /** The open case, from 0, on which the output stops or loses its place. No case counts from there on. */
  lostAt?: number;
}

/** With `areExcused` false the open cases count, and only the departures are looked for. */
export function withOpenCases(submission: Submission, areExcused: boolean): Excused {
  const { open } = submission.input;
  // Even an output with our words is parsed, as its white space may differ only within an open case.
  const whole = align(parse({ ...submission, verdict: "wrong-answer" }));
  const trouble = firstTrouble(whole);
  const lostAt = trouble === undefined ? undefined : openCaseBefore(whole, trouble);
  const inPlace = lostAt ?? trouble ?? open.length;
  const departed = whole.wrong.filter((index) => open[index] && index <= inPlace);
  if (!areExcused) return { output: { ...whole, verdict: submission.verdict }, departed };

  const judged = lostAt ?? open.length;
  const counts = open.map((isOpen, index) => !isOpen && index < judged);
  const answers = open.map((isOpen, index) => answerText(whole, index, isOpen && index < inPlace));
  const expected = answers.join("");
  const verdict = lostAt === undefined ? compare(expected, whole.text) : compareStart(answers.slice(0, lostAt), whole);
  const wrong = whole.wrong.filter((index) => counts[index]);
  return { output: { ...whole, counts, expected, verdict, wrong }, departed, lostAt };
}

const linesOf = ({ found }: Aligned, index: number) => found[index] as readonly ParsedLine[] | undefined;

/** The first case that has no answer, has another card's, or follows an answer to nothing. The end may be one. */
function firstTrouble(output: Aligned): number | undefined {
  const { placed, input } = output;
  let used = 0;
  for (const [index, game] of input.cases.entries()) {
    const lines = linesOf(output, index);
    if (!lines || lines[0] !== placed[used]) return index;
    if (!input.open[index] && !isOnCard(lines, game)) return index;
    used += lines.length;
  }
  return used < placed.length ? input.cases.length : undefined;
}

/**
 * A program that reads out of step can print "No BINGO" for a while before that shows. So the trouble may have begun
 * at any open case since the last answer that lists cells of its own card.
 */
function openCaseBefore({ found, input }: Aligned, trouble: number): number | undefined {
  const listsItsCells = (lines: Answer = [], index: number): boolean =>
    lines.some(({ kind }) => kind === "cell") && isOnCard(lines, input.cases[index]);
  const lastInStep = found.slice(0, trouble).findLastIndex(listsItsCells);
  const since = input.open.indexOf(true, lastInStep + 1);
  if (since >= 0 && since <= trouble) return since;
  return input.open[lastInStep] ? lastInStep : undefined;
}

/** A case's answer in our words or in the output's own. What parts it from the next is ours either way. */
function answerText(output: Aligned, index: number, isOwn: boolean): string {
  const { problem, answers } = output.input;
  const ours = problem.program.print([answers[index]]);
  const lines = linesOf(output, index);
  if (!isOwn || !lines) return ours;
  return output.text.slice(lines[0].start, lines[lines.length - 1].end) + ours.slice(ours.trimEnd().length);
}

/** Holds the output to its first answers only. The white space after the last of them is not looked at. */
function compareStart(answers: readonly string[], output: Aligned): Submission["verdict"] {
  const end = linesOf(output, answers.length - 1)?.at(-1)?.end ?? 0;
  return compare(answers.join("").trimEnd(), output.text.slice(0, end));
}
