import { type Diagnostic, InputError } from "../input/diagnostics.js";
import { chunksOf, type Source } from "../input/source.js";
import { Stop, StrictLines } from "../input/strict-lines.js";
import { PROBLEMS } from "../problems/catalogue.js";
import type { FormatName } from "../problems/formats.js";
import { BLOCK, type ReadOptions, Solver } from "../solve/solver.js";

export interface Validation {
  valid: boolean;
  /** Null if none was named and it cannot be told. */
  format: FormatName | null;
  /** In the order of the file; at most a hundred. */
  faults: Diagnostic[];
  /** There are more faults than are listed. */
  truncated: boolean;
}

/** Detection sees this much of the file at most. */
const HEAD_BYTES = 1 << 20;

/**
 * Checks a file of any size against every constraint of its statement, and against the exact layout.
 * @example
 * for (const { line, message } of validate(readFileSync("a.in")).faults) console.log(line, message);
 */
export function validate(source: Source, options: ReadOptions = {}): Validation {
  const chunks = blocksOf(source);
  try {
    return validateChunks(chunks, options);
  } finally {
    chunks.return();
  }
}

function validateChunks(chunks: Generator<Uint8Array, void>, options: ReadOptions): Validation {
  const head: Uint8Array[] = [];
  for (let length = 0; length < HEAD_BYTES; ) {
    const { value, done } = chunks.next();
    if (done) break;
    head.push(Buffer.from(value));
    length += value.length;
  }

  const solver = new Solver(options);
  try {
    for (const _ of solver.read(head)) break;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    if (!solver.format || showsWrongFormat(error, solver.input.cases))
      return { valid: false, format: solver.format?.name ?? null, faults: [error.toJSON()], truncated: false };
  }
  if (!solver.format) throw new Error("the solver gave output before it knew the format");

  function* whole(): Generator<Uint8Array> {
    yield* head;
    yield* chunks;
  }
  const lines = new StrictLines(whole(), options.excerpts);
  try {
    PROBLEMS[solver.format.name].validate(lines);
    lines.end();
  } catch (error) {
    if (!(error instanceof Stop)) throw error;
  }
  const faults = lines.faults.toSorted((a, b) => a.line - b.line || a.column - b.column);
  return { valid: faults.length === 0, format: solver.format.name, faults, truncated: lines.truncated };
}

/** Read strictly as a format that it is not, a file would get a fault on every line. */
function showsWrongFormat(error: InputError, casesRead: number): boolean {
  if (error.code === "missing-name") return error.case === 1;
  if (["unknown-format", "missing-count"].includes(error.code)) return casesRead <= 2;
  return ["not-text", "empty-file"].includes(error.code);
}

function* blocksOf(source: Source): Generator<Uint8Array, void> {
  for (const chunk of chunksOf(source)) {
    for (let from = 0; from < chunk.length; from += BLOCK) yield chunk.subarray(from, from + BLOCK);
  }
}
