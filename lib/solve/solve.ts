import { fileError } from "../input/diagnostics.js";
import { type Source, type StreamSource, streamedChunksOf } from "../input/source.js";
import { type ReadOptions, Solver, type Summary } from "./solver.js";

/** A whole answer. */
export interface Solution extends Summary {
  output: string;
}

export interface SolveOptions extends ReadOptions {
  /** Refuse a longer output, with the code `too-large`. The default, 256 MiB, is half of what a string can hold. */
  maxOutputBytes?: number;
}

export const MAX_OUTPUT_BYTES = 256 * 2 ** 20;

/**
 * Answers a file in memory. Throws `InputError` if no answer can be trusted.
 *
 * @example
 * const { format, output, warnings } = solve(readFileSync("games.in"));
 * // "traditional", "BINGO after 14 numbers announced\n", []
 */
export function solve(source: Source, options: SolveOptions = {}): Solution {
  return collect(new Solver(options), source, options.maxOutputBytes);
}

export function collect(solver: Solver, source: Source, limit = MAX_OUTPUT_BYTES): Solution {
  const pieces: Uint8Array[] = [];
  let length = 0;
  for (const piece of solver.read(source)) {
    length += piece.length;
    if (length > limit)
      throw fileError("too-large", `the answer is longer than ${limit} bytes, too long to hold in memory`);
    pieces.push(piece.slice());
  }
  return { ...solver.summary, output: Buffer.concat(pieces).toString() };
}

/** The output, in chunks that the consumer may keep. */
export interface SolutionStream extends AsyncIterable<Uint8Array> {
  /** Available once the last chunk has been taken. */
  readonly summary: Summary;
}

/**
 * Answers a file of any size in bounded memory. Iterating throws `InputError`, possibly after some output, so use
 * the output only once the last chunk has come.
 *
 * @example
 * const answer = solveStream(createReadStream("games.in"));
 * await pipeline(answer, createWriteStream("games.out"));
 * console.log(answer.summary.cases);
 */
export function solveStream(source: StreamSource, options: ReadOptions = {}): SolutionStream {
  const solver = new Solver(options);
  const output = solveChunks(solver, source);
  return {
    get summary() {
      return solver.summary;
    },
    [Symbol.asyncIterator]: () => output,
  };
}

export async function* solveChunks(solver: Solver, source: StreamSource): AsyncGenerator<Uint8Array, void> {
  for await (const chunk of streamedChunksOf(source)) {
    for (const piece of solver.write(chunk)) yield piece.slice();
  }
  for (const piece of solver.end()) yield piece.slice();
}
