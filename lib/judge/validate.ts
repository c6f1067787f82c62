import type { FormatName } from "../formats/list.js";
import { type ReadOptions, Solver } from "../formats/solver.js";
import { Transcoder } from "../input/encoding.js";
import { InputError, type Problem } from "../input/problems.js";
import { BLOCK } from "../input/scanner.js";
import { chunksOf, type Source } from "../input/source.js";
import { JUDGED } from "./list.js";
import { type Line, Stop, StrictLines } from "./strict-lines.js";

export interface Validation {
  valid: boolean;
  /** Null if none was named and it cannot be told. */
  format: FormatName | null;
  /** In the order of the file; at most a hundred. */
  faults: Problem[];
  /** There are more faults than are listed. */
  truncated: boolean;
}

/** Detection sees this much of the file at most. */
const HEAD_BYTES = 1 << 20;
/** No valid line comes near this length, and a longer one is not read to its end. */
const MAX_LINE = 1 << 16;

/** Checks a file of any size against every constraint of its statement, and against the exact layout. */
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
    if (!solver.format || error.code === "not-text" || error.code === "empty-file") {
      return { valid: false, format: solver.format?.name ?? null, faults: [error.toJSON()], truncated: false };
    }
  }
  if (!solver.format) throw new Error("the solver gave output before it knew the format");

  const lines: StrictLines = new StrictLines(
    linesOf([head, chunks], () => lines),
    options.excerpts,
  );
  try {
    JUDGED[solver.format.name].validate(lines);
    lines.end();
  } catch (error) {
    if (!(error instanceof Stop)) throw error;
  }
  const faults = lines.faults.toSorted((a, b) => a.line - b.line || a.column - b.column);
  return { valid: faults.length === 0, format: solver.format.name, faults, truncated: lines.truncated };
}

function* blocksOf(source: Source): Generator<Uint8Array, void> {
  for (const chunk of chunksOf(source)) {
    for (let from = 0; from < chunk.length; from += BLOCK) yield chunk.subarray(from, from + BLOCK);
  }
}

function* linesOf(parts: Iterable<Uint8Array>[], faults: () => StrictLines): Generator<Line, void> {
  const transcoder = new Transcoder();
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  let pending = "";
  let number = 0;

  function* split(bytes: Uint8Array, last: boolean): Generator<Line, void> {
    pending += decoder.decode(bytes, { stream: !last });
    // A CR at the end waits, as an LF may follow.
    const endings = last ? /\r\n?|\n|(?<=[^\r\n])$/g : /\r\n|\r(?=[^\n])|\n/g;
    let start = 0;
    for (const { 0: ending, index } of pending.matchAll(endings)) {
      yield checked({ number: ++number, text: pending.slice(start, index), ending });
      start = index + ending.length;
    }
    pending = pending.slice(start);
    if (pending.length > MAX_LINE + 1) checked({ number: ++number, text: pending, ending: "" });
  }

  function checked(line: Line): Line {
    if (line.number === 1 && transcoder.encoding !== "utf-8") {
      faults().fault(
        "encoding",
        { line, at: 0 },
        `the file is ${transcoder.encoding?.replace("utf", "UTF")}; use plain ASCII`,
      );
    }
    if (line.text.length <= MAX_LINE) return line;
    faults().fault(
      "line-too-long",
      { line, at: 0 },
      `the line has over ${MAX_LINE} characters; nothing after it is checked`,
    );
    throw new Stop();
  }

  for (const part of parts) for (const chunk of part) yield* split(transcoder.push(chunk), false);
  yield* split(transcoder.end(), true);
}
