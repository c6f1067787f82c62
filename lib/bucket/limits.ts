import { fileError } from "../input/diagnostics.js";

/** Cards that are all FREE have an answer of ten times their size, which would outlast the function. */
const MAX_ANSWER_BYTES = 4 * 2 ** 30;

export interface Limits {
  /** The most for an object, and for the files of a zip once they are unpacked. */
  maxBytes: number;
  /** The most for an answer, or for all the answers to a zip before they are packed. */
  maxAnswerBytes?: number;
  /** The `Date.now()` at which work stops. A signal would not do, as its timer cannot fire during a long loop. */
  endsAt?: number;
}

/** Running late is no fault of the input, so it earns a retry and no report. */
export function checkTime({ endsAt = Number.POSITIVE_INFINITY }: Limits): void {
  if (Date.now() >= endsAt) throw new DOMException("the time for this object is up", "TimeoutError");
}

export function* inTime(chunks: Iterable<Uint8Array>, limits: Limits): Generator<Uint8Array> {
  for (const chunk of chunks) {
    checkTime(limits);
    yield chunk;
  }
}

/** Is called for each piece of an answer. The winners' names all come after the last byte of the input. */
export function checkAnswer(bytes: number, limits: Limits): void {
  const { maxAnswerBytes = MAX_ANSWER_BYTES } = limits;
  checkTime(limits);
  if (bytes <= maxAnswerBytes) return;
  const remedy = "split the input, or use bingo-judge solve, which has no such limit";
  throw fileError("too-large", `the answer has more than ${maxAnswerBytes} bytes, the limit; ${remedy}`);
}
