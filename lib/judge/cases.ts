import type { Listener } from "../formats/format.js";
import { collect } from "../formats/solve.js";
import { type ReadOptions, Solver, type Summary } from "../formats/solver.js";
import { fileError } from "../input/problems.js";
import type { Source } from "../input/source.js";

/** One game, case or player. A free cell holds 0. */
export interface Case {
  card: number[];
  calls: number[];
  name?: string;
}

/** The judge holds cases in memory, so unlike `solve` it must bound them. */
const MAX_NUMBERS = 40_000_000;

/** Keeps the cases whose numbers lie in a range. */
class Recorder implements Listener {
  readonly cases: Case[] = [];
  private readonly sharedCalls: number[] = [];
  private currentCalls?: number[];
  private seen = 0;
  private numbers = 0;

  constructor(
    private readonly first: number,
    private readonly last: number,
  ) {}

  card(cells: Uint8Array, name?: string): void {
    const wanted = ++this.seen >= this.first && this.seen <= this.last;
    // Named players all hear the same calls.
    this.currentCalls = name !== undefined ? this.sharedCalls : wanted ? [] : undefined;
    if (wanted && this.currentCalls) this.cases.push({ card: this.copy(cells, []), calls: this.currentCalls, name });
  }

  calls(numbers: Uint8Array): void {
    if (this.currentCalls) this.copy(numbers, this.currentCalls);
  }

  private copy(numbers: Uint8Array, target: number[]): number[] {
    this.numbers += numbers.length;
    if (this.numbers > MAX_NUMBERS) {
      throw fileError("too-large", `the file holds more than ${MAX_NUMBERS} numbers, which only solve can take`);
    }
    for (const number of numbers) target.push(number);
    return target;
  }
}

export interface ReadCases {
  summary: Summary;
  cases: Case[];
}

/** Every case of a file, and the right output. */
export function readAll(source: Source, options: ReadOptions): ReadCases & { output: string } {
  const recorder = new Recorder(1, Number.POSITIVE_INFINITY);
  const { output, ...summary } = collect(new Solver(options, recorder), source);
  return { summary, cases: recorder.cases, output };
}

/** Some cases of a file of any size. All of it is read, so that it is accepted or rejected as `solve` would. */
export function readRange(source: Source, options: ReadOptions, first: number, last: number): ReadCases {
  const recorder = new Recorder(first, last);
  const solver = new Solver(options, recorder);
  for (const _ of solver.read(source));
  return { summary: solver.summary, cases: recorder.cases };
}
