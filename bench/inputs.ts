// Seeded files and their right outputs, which come from the judge's step-by-step rules and not from the solver.
import { zipSync } from "fflate";
import { range } from "../lib/engine/numbers.js";
import { outputOf } from "../lib/engine/program.js";
import type { Case } from "../lib/engine/rules.js";
import { CELLS, CENTRE } from "../lib/engine/shapes.js";
import { PROBLEMS } from "../lib/problems/catalogue.js";
import { Random } from "../lib/problems/common/random.js";
import type { FormatName } from "../lib/problems/formats.js";
import { randomCard } from "../lib/problems/traditional/suite.js";

const CASES_IN_A_MEGABYTE: Record<FormatName, number> = { traditional: 3500, patterns: 4050, players: 10_000 };
const [TO_75, TO_90, TO_99] = [75, 90, 99].map((max) => range(1, max));

export function randomFile(format: FormatName, megabytes: number): { input: string; output: string; cases: number } {
  const random = new Random(2005);
  const balls = random.some(TO_90, 45);
  const name = (): string => String.fromCharCode(...range(1, random.between(5, 15)).map(() => random.between(97, 122)));
  const makeCase: Record<FormatName, () => Case> = {
    traditional: () => ({ card: randomCard(random), calls: random.shuffled(TO_75) }),
    patterns: () => ({
      card: random.some(TO_99, CELLS).with(CENTRE, 0),
      calls: random.some(TO_99, random.between(20, 99)),
    }),
    players: () => ({ name: name(), card: random.some(TO_90, CELLS), calls: balls }),
  };
  const cases = Array.from({ length: megabytes * CASES_IN_A_MEGABYTE[format] }, makeCase[format]);
  const { write, program } = PROBLEMS[format];
  return { input: write(cases), output: outputOf(program, cases), cases: cases.length };
}

/** A `patterns` file has no count, so copies of one make a longer one. */
export const tenTimes = (text: string): Buffer => Buffer.alloc(10 * text.length, text);

export const packed = (files: [name: string, content: Buffer][]): Buffer<ArrayBuffer> =>
  Buffer.from(zipSync(Object.fromEntries(files)));
