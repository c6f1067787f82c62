// Holds an answer that came with a test to ours, before anybody is judged on that test.
import { UsageError } from "../input/diagnostics.js";
import type { Source } from "../input/source.js";
import { quote } from "../input/text.js";
import { firstDifference } from "./compare.js";
import { judge } from "./judge.js";
import type { SolvedInput } from "./solved-input.js";
import type { Rules } from "./verdict.js";

/** Throws if it differs on a case that counts, as one of the two is then wrong. Gives a warning if it differs otherwise. */
export function checkAnswerFile(
  input: SolvedInput,
  name: string,
  answer: Source,
  { withRulings }: Rules,
): string | undefined {
  const judgement = judge(input, { output: answer }, { withRulings });
  const { verdict } = judgement.outcome;
  if (verdict === "accepted" && judgement.departed.length === 0) return undefined;
  if (verdict === "accepted" || verdict === "cannot-tell")
    return `the answer file ${name} differs from ours on cases that the statement leaves open, which do not count`;

  const { line, expected, found } = firstDifference(judgement.output.expected, judgement.output.text);
  const shown = (text: string | null): string =>
    text === null ? "the end of the file" : quote(text.replace(/\n$/, ""), 80);
  const where = `on line ${line}, expected ${shown(expected)} and found ${shown(found)}`;
  if (verdict === "wrong-answer") throw new UsageError(`the answer file ${name} is itself wrong: ${where}`);
  return `the white space of the answer file ${name} is wrong from line ${line} on`;
}
