// Holds a setter's answer file against its input. Judges compare with its very bytes, so no other form of it will do.

import { InputError } from "../input/diagnostics.js";
import { chunksOf, type Source } from "../input/source.js";
import { type ReadOptions, Solver } from "../solve/solver.js";
import { firstDifference } from "../verdict/compare.js";
import { SolvedInput } from "../verdict/solved-input.js";
import { markOutput, type Verdict } from "../verdict/submission.js";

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
  // A right answer of any size is known without holding either file.
  const mismatch = firstMismatch(new Solver(options).read(input), chunksOf(answer));
  if (!mismatch) return { verdict: "accepted" };

  try {
    const solved = new SolvedInput(input, options);
    const { verdict, text } = markOutput(solved, answer);
    if (verdict !== "accepted") return { verdict, line: firstDifference(solved.right, text).line };
  } catch (error) {
    if (!(error instanceof InputError && error.code === "too-large")) throw error;
    return { verdict: "wrong-answer", line: mismatch.line };
  }
  // A contestant's output is forgiven its line endings and its encoding.
  const message =
    mismatch.byte === CR
      ? `line ${mismatch.line} ends in CRLF or CR, not LF`
      : "it is not plain ASCII, as with a byte-order mark";
  return { verdict: "presentation-error", line: mismatch.line, message };
}

/** The line on which two files first differ, and the byte that the second has there, unless it has ended. */
function firstMismatch(
  right: Iterable<Uint8Array>,
  found: Generator<Uint8Array, void>,
): { line: number; byte?: number } | undefined {
  let chunk: Uint8Array = new Uint8Array();
  let at = 0;
  function nextByte(): number | undefined {
    while (at === chunk.length) {
      const { value, done } = found.next();
      if (done) return undefined;
      [chunk, at] = [value, 0];
    }
    return chunk[at++];
  }

  try {
    let line = 1;
    for (const piece of right) {
      for (let i = 0; i < piece.length; i++) {
        const byte = nextByte();
        if (byte !== piece[i]) return { line, byte };
        if (byte === LF) line++;
      }
    }
    const byte = nextByte();
    return byte === undefined ? undefined : { line, byte };
  } finally {
    found.return();
  }
}
