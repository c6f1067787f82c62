// Holds a program's answers against what some outputs say, line by line, up to the first mismatch.
import { type AnswerLine, isKnown, sameAnswer, sameLine } from "../engine/answers.js";
import { answersOf, type Program } from "../engine/program.js";
import type { Aligned } from "../verdict/align.js";
import { hasState } from "./observations.js";

export interface Mismatch {
  /** The indexes of the output, and of the line among those parsed from it. */
  output: number;
  line: number;
  /** Not set if the program has no more to say there. */
  predicted?: AnswerLine;
}

export interface Fit {
  /** The first line on which they differ. */
  mismatch?: Mismatch;
  /** The places where only one side says something: an unknown line, or an output that ends early or runs on. */
  gaps: number;
  /** Some gap is the program's: what it prints there is unknown. */
  meetsUnknown: boolean;
  /** How many wrong answers the program gives just as the outputs do. */
  foretold: number;
}

/** A program of which little is known fits anything, so it is followed only while it foretells something too. */
const isIdle = ({ meetsUnknown, gaps, foretold }: Fit): boolean => meetsUnknown && gaps > 30 + 50 * foretold;

export function fitOf(program: Program, outputs: readonly Aligned[]): Fit {
  const total: Fit = { gaps: 0, meetsUnknown: false, foretold: 0 };
  for (const [index, output] of outputs.entries()) {
    total.mismatch = firstMismatch(program, output, index, total);
    if (total.mismatch || isIdle(total)) break;
  }
  return total;
}

/** Adds what it meets on the way to `total`. */
function firstMismatch(
  program: Program,
  { lines, found, counts, cut, input }: Aligned,
  output: number,
  total: Fit,
): Mismatch | undefined {
  const right = input.fileAnswers;
  const lastCounted = counts.lastIndexOf(true);
  // The lines that the program has used, and those that the alignment gives the same cases.
  let [line, aligned] = [0, 0];
  let [answered, given] = [0, 0];
  for (const answer of answersOf(program, input.cases)) {
    if (isIdle(total)) return undefined;
    const isJudged = counts[answered] !== false;
    if (!isJudged) {
      if (given < answered && line < aligned) return { output, line };
      if (answered > lastCounted) return undefined;
      // What a program keeps from an open case is unknown.
      if (hasState(program)) {
        total.gaps++;
        return undefined;
      }
      line += found[answered]?.length ?? 0;
    }
    for (const predicted of isJudged ? answer : []) {
      if (!isKnown(predicted)) total.meetsUnknown = true;
      if (line === lines.length && cut) return undefined;
      if (line === lines.length || predicted.kind === "unknown-rest") {
        total.gaps++;
        return undefined;
      }
      if (predicted.kind === "unknown") total.gaps++;
      else if (!sameLine(predicted, lines[line])) return { output, line, predicted };
      line++;
    }
    const isDefinite = isJudged && answer.length > 0 && answer.every(isKnown);
    if (isDefinite && !sameAnswer(answer, right[answered] ?? [])) total.foretold++;
    if (answer.length > 0) given++;
    aligned += found[answered++]?.length ?? 0;
  }
  if (line === lines.length) return undefined;
  // Lines may be left over only when every case has had its own.
  if (given < right.length) return { output, line };
  total.gaps++;
  return undefined;
}
