// Marks an output. Every way in gets its verdict here.
import { decodeFile, knownKind } from "../input/encoding.js";
import { firstBytes, type Source } from "../input/source.js";
import { squeeze } from "../input/text.js";
import { MAX_OUTPUT_BYTES } from "../solve/solve.js";
import type { SolvedInput } from "./solved-input.js";

export type Verdict = "accepted" | "presentation-error" | "wrong-answer";

/** One output for one input. */
export interface Submission {
  input: SolvedInput;
  /** What the input is called, where there are several. */
  name?: string;
  verdict: Verdict;
  /** It has the right words, whatever white space lies between them. */
  hasRightWords: boolean;
  text: string;
  /** The output went on past the limit, and `text` is its start. */
  endless: boolean;
  /** The program was stopped, or crashed, so the output may end anywhere. */
  cut: boolean;
  /** What it is, if it is a well-known kind of file that is not text. */
  kind?: string;
}

/** Room for a wrong output: anything that a request can carry, or much debugging text beside every answer. */
export const outputLimit = (rightBytes: number, cases: number): number =>
  Math.min(4 * 2 ** 20 + 16 * rightBytes + 256 * cases, 2 * MAX_OUTPUT_BYTES - 2 ** 20);

/** An output that is not text is a wrong answer, not an error. */
export function markOutput(input: SolvedInput, output: Source, name?: string): Submission {
  const limit = outputLimit(input.right.length, input.cases.length);
  const bytes = firstBytes(output, limit + 1);
  const endless = bytes.length > limit;
  const whole = withoutEndMark(decodeFile(bytes).replaceAll("\r\n", "\n"));
  // The start of an endless output shows all that the rest would.
  const text = endless ? wholeLinesOf(whole.slice(0, 2 * input.right.length + 2 ** 16)) : whole;
  const verdict = endless ? "wrong-answer" : verdictOn(text, input);
  const hasRightWords =
    verdict === "presentation-error" ? wordsOf(text) === wordsOf(input.right) : verdict === "accepted";
  return { input, name, verdict, hasRightWords, text, endless, cut: endless, kind: knownKind(bytes) };
}

const wholeLinesOf = (text: string): string => text.slice(0, text.lastIndexOf("\n") + 1) || text;

const wordsOf = (text: string): string => text.trim().replace(/\s+/g, " ");

function verdictOn(text: string, input: SolvedInput): Verdict {
  if (text === input.right) return "accepted";
  return squeeze(text) === input.squeezed ? "presentation-error" : "wrong-answer";
}

/** DOS ends a file with Ctrl-Z. */
function withoutEndMark(text: string): string {
  let end = text.endsWith("\x1a\n") ? text.length - 1 : text.length;
  while (text[end - 1] === "\x1a") end--;
  return text.slice(0, end);
}
