// Holds a setter's answer file against its input. Judges compare with its very bytes, so no other form of it will do.

import { InputError } from "../input/diagnostics.js";
import { chunksOf, type Source } from "../input/source.js";
import { type ReadOptions, Solver } from "../solve/solver.js";
import { firstDifference } from "../verdict/compare.js";
import { judge } from "../verdict/judge.js";
import { SolvedInput } from "../verdict/solved-input.js";
import { firstMismatch } from "../verdict/stream.js";
import type { Verdict } from "../verdict/verdict.js";

export interface AnswerValidation {
  verdict: Verdict;
  /** Where it is first wrong. */
  line?: number;
  /** What is wrong, if the verdict does not say it. */
  message?: string;
}

const [LF, CR] = [0x0a, 0x0d];

/** The input must be valid. */
export function validateAnswer(input: Source, answer: Source, options: ReadOptions = {}): AnswerValidation {
  const offset = firstMismatch(new Solver(options).read(input), chunksOf(answer));
  if (offset === undefined) return { verdict: "accepted" };
  const { line, byte } = placeIn(answer, offset);

  try {
    const { outcome, output } = judge(new SolvedInput(input, options), { output: answer }, { withRulings: true });
    if (!outcome.passed) return { verdict: outcome.verdict, line: firstDifference(output.expected, output.text).line };
  } catch (error) {
    if (!(error instanceof InputError && error.code === "too-large")) throw error;
    return { verdict: "wrong-answer", line };
  }
  // A contestant's output is forgiven its line endings and its encoding.
  const message =
    byte === CR ? `line ${line} ends in CRLF or CR, not LF` : "it is not plain ASCII, as with a byte-order mark";
  return { verdict: "presentation-error", line, message };
}

/** The line of a file's byte, and that byte, unless the file has ended. */
function placeIn(file: Source, offset: number): { line: number; byte?: number } {
  let [line, left] = [1, offset];
  for (const chunk of chunksOf(file)) {
    line += chunk.subarray(0, left).filter((byte) => byte === LF).length;
    if (left < chunk.length) return { line, byte: chunk[left] };
    left -= chunk.length;
  }
  return { line };
}
