// Solves the tests that a program or a class is judged on.
import { InputError, UsageError } from "../input/diagnostics.js";
import type { Source } from "../input/source.js";
import { quote } from "../input/text.js";
import type { FormatName } from "../problems/formats.js";
import { solve } from "../solve/solve.js";
import type { ReadOptions } from "../solve/solver.js";
import { checkAnswerFile } from "../verdict/answer-file.js";
import { SolvedInput } from "../verdict/solved-input.js";
import type { Rules } from "../verdict/verdict.js";
import { type Entry, readSet, type SetInput, type Skipped, verified } from "./set.js";

export interface SolvedTest {
  name: string;
  input: Source;
  solved: SolvedInput;
}

export interface SolvedSet {
  format: FormatName;
  /** Those with only open cases too. */
  tests: SolvedTest[];
  /** About the tests' inputs and their own answers. Each names its file. */
  warnings: string[];
  /** The set's files that are not tests, and the inputs that cannot be used. */
  skipped: Skipped[];
  rejected: Skipped[];
}

/**
 * One bad input does not stop the rest; it is left out, and listed. An answer that differs from ours on a case that
 * counts does. `maxBytes` bounds our answers together: past it, the error has the code too-large.
 */
export function solveSet(entries: readonly Entry[], options: ReadOptions & Rules, maxBytes = Infinity): SolvedSet {
  const { inputs, skipped } = readSet(entries);
  const tests: SolvedTest[] = [];
  const warnings: string[] = [];
  const errors: InputError[] = [];
  let room = maxBytes;
  for (const input of inputs) {
    try {
      if (room < Infinity) room -= solve(input.content, { ...options, maxOutputBytes: room }).output.length;
      const solved = verified(input, () => new SolvedInput(input.content, options));
      warnings.push(...warningsOf(input, solved, options));
      tests.push({ name: input.test, input: input.content, solved });
    } catch (error) {
      if (!(error instanceof InputError) || error.code === "too-large") throw error;
      errors.push(Object.assign(error, { file: input.name }));
    }
  }
  if (tests.length === 0) throw errors[0] ?? new UsageError("the set holds no input");
  const rejected = errors.map(({ file, line, message }) => ({ name: `${file}`, reason: `line ${line}: ${message}` }));
  return { format: onlyFormatOf(tests), tests, warnings, skipped, rejected };
}

/** An input's first warning stands for the rest. */
function warningsOf({ name, answer, otherAnswers = [] }: SetInput, solved: SolvedInput, rules: Rules): string[] {
  const { warnings, warningCount } = solved.summary;
  const more = warningCount > 1 ? `, and ${warningCount - 1} more` : "";
  const ofInput = warnings
    .slice(0, 1)
    .map(({ line, message, code }) => `${name}, line ${line}: ${message} [${code}]${more}`);
  const answers = answer ? [answer, ...otherAnswers] : [];
  const ofAnswers = answers.flatMap(
    (file) => verified(file, () => checkAnswerFile(solved, file.name, file.content, rules)) ?? [],
  );
  return [...ofInput, ...ofAnswers];
}

function onlyFormatOf(tests: readonly SolvedTest[]): FormatName {
  const { format } = tests[0].solved.summary;
  const other = tests.find(({ solved }) => solved.summary.format !== format);
  if (!other) return format;
  throw new UsageError(
    `the set mixes problems: ${quote(tests[0].name)} is ${format}, and ${quote(other.name)} is ${other.solved.summary.format}`,
  );
}
