// Solves the tests that a class is marked on.

import { entriesOf, type Files } from "../classes/download.js";
import { overLimit } from "../classes/limits.js";
import { InputError, UsageError } from "../input/diagnostics.js";
import type { Source } from "../input/source.js";
import { quote } from "../input/text.js";
import type { FormatName } from "../problems/formats.js";
import { solve } from "../solve/solve.js";
import type { ReadOptions } from "../solve/solver.js";
import { SolvedInput } from "../verdict/solved-input.js";
import type { NameDecoder } from "./names.js";
import { type Entry, readSet, type Skipped, verified } from "./set.js";
import { Allowance, isZip } from "./zip.js";

export interface SolvedTest {
  name: string;
  input: Source;
  solved: SolvedInput;
}

export interface SolvedSet {
  format: FormatName;
  tests: SolvedTest[];
  /** The set's files that are not tests, and the inputs that cannot be used. */
  skipped: Skipped[];
  rejected: Skipped[];
}

/** One bad input does not stop the rest; it is left out, and listed. `maxBytes` bounds the inputs, and their answers. */
export async function solveSet(
  set: Files,
  options: ReadOptions & { decodeName?: NameDecoder },
  maxBytes: number,
): Promise<SolvedSet> {
  const { inputs, skipped } = readSet(await filesOf(set, maxBytes, options.decodeName));
  const tests: SolvedTest[] = [];
  const errors: InputError[] = [];
  let room = maxBytes;
  for (const input of inputs) {
    try {
      if (room < Infinity) room -= solve(input.content, { ...options, maxOutputBytes: room }).output.length;
      const solved = verified(input, () => new SolvedInput(input.content, options));
      tests.push({ name: input.test, input: input.content, solved });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (error.code === "too-large") throw maxBytes < Infinity ? overLimit("testBytes", error.message) : error;
      errors.push(Object.assign(error, { file: input.name }));
    }
  }
  if (tests.length === 0) throw errors[0] ?? new UsageError("the set holds no input");
  const rejected = errors.map(({ file, line, message }) => ({ name: `${file}`, reason: `line ${line}: ${message}` }));
  return { format: onlyFormatOf(tests), tests, skipped, rejected };
}

async function filesOf(set: Files, maxBytes: number, decodeName?: NameDecoder): Promise<readonly Entry[]> {
  const isOneInput = typeof set === "string" || (set instanceof Uint8Array && !isZip(set));
  if (isOneInput) return [{ name: "test.in", content: set as string | Uint8Array }];
  return entriesOf(set, "tests", new Allowance(maxBytes), decodeName);
}

function onlyFormatOf(tests: readonly SolvedTest[]): FormatName {
  const { format } = tests[0].solved.summary;
  const other = tests.find(({ solved }) => solved.summary.format !== format);
  if (!other) return format;
  throw new UsageError(
    `the set mixes problems: ${quote(tests[0].name)} is ${format}, and ${quote(other.name)} is ${other.solved.summary.format}`,
  );
}
