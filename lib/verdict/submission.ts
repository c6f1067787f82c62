// Reads an output, or what a run printed.
import { decodeFile, knownKind } from "../input/encoding.js";
import { firstBytes, type Source } from "../input/source.js";
import { MAX_OUTPUT_BYTES } from "../solve/solve.js";
import { compare } from "./compare.js";
import type { SolvedInput } from "./solved-input.js";
import type { OutputVerdict } from "./verdict.js";

/** Where an output comes from. */
export interface Origin {
  /** What the input is called, where there are several. */
  name?: string;
  /** A probe is a further run, on an input that was made to learn why the tests fail. */
  role: "test" | "probe";
}

/** One output for one input. */
export interface Submission extends Origin {
  input: SolvedInput;
  text: string;
  /** For each case, whether the output is held to our answer. */
  counts: readonly boolean[];
  /** The text that it is held to: ours, but with its own answers to the cases that do not count. */
  expected: string;
  /** On the text alone. The judgement's outcome also weighs how a run ended, and the open cases. */
  verdict: OutputVerdict;
  /** The output went on past the limit, and `text` is its start. */
  endless: boolean;
  /** The program was stopped, or crashed, so the output may end anywhere. */
  cut: boolean;
  /** What it is, if it is a well-known kind of file that is not text. */
  notText?: string;
}

/** Room for a wrong output: anything that a request can carry, or much debugging text beside every answer. */
export const outputLimit = ({ right, cases }: SolvedInput): number =>
  Math.min(4 * 2 ** 20 + 16 * right.length + 256 * cases.length, 2 * MAX_OUTPUT_BYTES - 2 ** 20);

/** Every case counts in what this gives. An output that is not text is a wrong answer, not an error. */
export function readOutput(input: SolvedInput, output: Source, origin: Origin, wasCut: boolean): Submission {
  const limit = outputLimit(input);
  const bytes = firstBytes(output, limit + 1);
  const endless = bytes.length > limit;
  const whole = withoutEndMark(decodeFile(bytes).replaceAll("\r\n", "\n"));
  const verdict = endless ? "wrong-answer" : compare(input.right, whole);
  const cut = wasCut || endless;
  // The start of an endless output shows all that the rest would.
  const kept = endless ? whole.slice(0, 2 * input.right.length + 2 ** 16) : whole;
  const text = cut && verdict === "wrong-answer" ? wholeLinesOf(kept) : kept;
  const counts = input.cases.map(() => true);
  return { ...origin, input, text, counts, expected: input.right, verdict, endless, cut, notText: knownKind(bytes) };
}

/** Where an output was cut off, its last line may be only a part. */
const wholeLinesOf = (text: string): string => text.slice(0, text.lastIndexOf("\n") + 1) || text;

/** DOS ends a file with Ctrl-Z. */
function withoutEndMark(text: string): string {
  let end = text.endsWith("\x1a\n") ? text.length - 1 : text.length;
  while (text[end - 1] === "\x1a") end--;
  return text.slice(0, end);
}
