// Accepts a right output of any size without holding it, or its input.
import { chunksOf, type Source } from "../input/source.js";
import { type ReadOptions, Solver, type Summary } from "../solve/solver.js";

const CR = 0x0d;

/** The input's summary, if the output has the right bytes, with LF or CRLF. */
export function summaryIfRight(input: Source, output: Source, options: ReadOptions): Summary | undefined {
  const solver = new Solver(options);
  return firstMismatch(solver.read(input), withoutCrLf(chunksOf(output))) === undefined ? solver.summary : undefined;
}

/** How many bytes two streams share before they differ. It reads no further, and gives undefined if they are equal. */
export function firstMismatch(right: Iterable<Uint8Array>, found: Generator<Uint8Array, void>): number | undefined {
  let unread: Uint8Array = new Uint8Array(0);
  function hasMore(): boolean {
    while (unread.length === 0) {
      const { value, done } = found.next();
      if (done) return false;
      unread = value;
    }
    return true;
  }

  let shared = 0;
  try {
    for (let piece of right) {
      while (piece.length > 0) {
        if (!hasMore()) return shared;
        const length = Math.min(piece.length, unread.length);
        if (Buffer.compare(piece.subarray(0, length), unread.subarray(0, length)) !== 0)
          return shared + piece.findIndex((byte, i) => byte !== unread[i]);
        shared += length;
        [piece, unread] = [piece.subarray(length), unread.subarray(length)];
      }
    }
    return hasMore() ? shared : undefined;
  } finally {
    found.return();
  }
}

/** A CR at the end of a chunk waits for the next. */
function* withoutCrLf(chunks: Iterable<Uint8Array>): Generator<Uint8Array, void> {
  let held = "";
  for (const chunk of chunks) {
    let bytes = Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length);
    if (held !== "" || bytes.includes(CR)) {
      const text = (held + bytes.toString("latin1")).replaceAll("\r\n", "\n");
      held = text.endsWith("\r") ? "\r" : "";
      bytes = Buffer.from(text.slice(0, text.length - held.length), "latin1");
    }
    yield bytes;
  }
  if (held !== "") yield Buffer.from(held);
}
