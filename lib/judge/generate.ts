import { UsageError } from "../input/diagnostics.js";
import { PROBLEMS } from "../problems/catalogue.js";
import { Random } from "../problems/common/random.js";
import { formatNamed } from "../problems/formats.js";
import type { Problem, Suite } from "../problems/problem.js";
import { solve } from "../solve/solve.js";

export const MAX_SEED = 2 ** 32 - 1;

export interface GenerateOptions {
  /** From 0 to 4294967295; by default 1. */
  seed?: number;
}

export interface TestFile {
  /** Without an extension, such as `07-column-1`. */
  name: string;
  /** This is one of the statement's samples. */
  sample: boolean;
  input: string;
  output: string;
}

export function suiteOf(problem: Problem, { seed = 1 }: GenerateOptions = {}): Suite {
  if (!Number.isInteger(seed) || seed < 0 || seed > MAX_SEED) {
    throw new UsageError(`the seed must be a whole number from 0 to ${MAX_SEED}`);
  }
  return problem.suite(new Random(seed));
}

/**
 * A test suite that catches every known mistake. The same seed gives the same files.
 * @example
 * for (const { name, input } of generate("patterns", { seed: 7 })) writeFileSync(`${name}.in`, input);
 */
export function generate(format: string, options: GenerateOptions = {}): TestFile[] {
  return suiteInputs(format, options).map((test) => ({ ...test, output: solve(test.input, { format }).output }));
}

export function suiteInputs(format: string, options: GenerateOptions): Omit<TestFile, "output">[] {
  const { name, sample } = formatNamed(format);
  const problem = PROBLEMS[name];
  return Object.entries({ sample, ...suiteOf(problem, options).tests }).map(([title, test], i) => ({
    name: `${String(i).padStart(2, "0")}-${title}`,
    sample: title.startsWith("sample"),
    input: typeof test === "string" ? test : problem.write(test),
  }));
}

/**
 * As few inputs as catch every known mistake, the hardest first.
 * @example
 * const results = hardTests("players").map((input) => check(input, myProgram(input)));
 */
export function hardTests(format: string, options: GenerateOptions = {}): string[] {
  return suiteOf(PROBLEMS[formatNamed(format).name], options).hard;
}
