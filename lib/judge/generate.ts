import { formatNamed } from "../formats/list.js";
import { solve } from "../formats/solve.js";
import { UsageError } from "../input/problems.js";
import type { Judged, Suite } from "./judged.js";
import { JUDGED } from "./list.js";
import { Random } from "./random.js";

export const MAX_SEED = 2 ** 32 - 1;

export interface GenerateOptions {
  /** From 0 to 4294967295; by default 1. */
  seed?: number;
}

export interface TestFile {
  /** Without an extension, such as `07-column-1`. */
  name: string;
  /** This is the statement's sample. */
  sample: boolean;
  input: string;
  output: string;
}

export function suiteOf(judged: Judged, { seed = 1 }: GenerateOptions = {}): Suite {
  if (!Number.isInteger(seed) || seed < 0 || seed > MAX_SEED) {
    throw new UsageError(`the seed must be a whole number from 0 to ${MAX_SEED}`);
  }
  return judged.suite(new Random(seed));
}

/** A test suite that catches every known mistake. The same seed gives the same files. */
export function generate(format: string, options: GenerateOptions = {}): TestFile[] {
  const { name, sample } = formatNamed(format);
  const judged = JUDGED[name];
  const built = Object.entries(suiteOf(judged, options)).map(([title, cases]) => [title, judged.write(cases)]);
  return [["sample", sample], ...built].map(([title, input], i) => ({
    name: `${String(i).padStart(2, "0")}-${title}`,
    sample: i === 0,
    input,
    output: solve(input, { format: name }).output,
  }));
}

/** One input that catches every known mistake that one file can. */
export function hardTest(format: string, options: GenerateOptions = {}): string {
  const judged = JUDGED[formatNamed(format).name];
  return judged.write(judged.hardest(suiteOf(judged, options)));
}
