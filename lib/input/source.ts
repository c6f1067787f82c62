// Turns whatever a caller hands over into chunks of bytes.
import { UsageError } from "./diagnostics.js";

export type Chunk = string | ArrayBufferView | ArrayBufferLike;

/** A whole file, or its chunks in order. A chunk may be overwritten once the next is asked for. */
export type Source = Chunk | Iterable<Chunk>;
export type StreamSource = Source | AsyncIterable<Chunk> | Blob;

/** Not instanceof, which fails for a value from another realm. */
const kindOf = (value: unknown): string => Object.prototype.toString.call(value).slice(8, -1);

const isChunk = (value: unknown): value is Chunk =>
  typeof value === "string" || ArrayBuffer.isView(value) || kindOf(value).endsWith("ArrayBuffer");

/** Encodes chunks in turn. Half of a surrogate pair waits for the string that holds the rest. */
class ChunkEncoder {
  private held = "";

  bytesOf(chunk: unknown): Uint8Array {
    if (!isChunk(chunk)) throw new UsageError(`a chunk must be a string or bytes, not ${kindOf(chunk)}`);
    if (typeof chunk === "string") {
      const text = this.held + chunk;
      this.held = /[\ud800-\udbff]/.test(text.slice(-1)) ? text.slice(-1) : "";
      return Buffer.from(this.held ? text.slice(0, -1) : text);
    }
    const bytes = ArrayBuffer.isView(chunk)
      ? new Uint8Array(chunk.buffer, chunk.byteOffset, chunk.byteLength)
      : new Uint8Array(chunk);
    return this.held ? Buffer.concat([this.end(), bytes]) : bytes;
  }

  end(): Uint8Array {
    const rest = Buffer.from(this.held);
    this.held = "";
    return rest;
  }
}

export function* chunksOf(source: Source): Generator<Uint8Array, void> {
  const chunks = isChunk(source) ? [source] : source;
  if (!(Symbol.iterator in Object(chunks))) {
    const streams = Symbol.asyncIterator in Object(source) || source instanceof Blob;
    const hint = streams ? "; only solveStream takes a stream or a Blob" : "";
    throw new UsageError(`a file must be a string, bytes or an iterable of them, not ${kindOf(source)}${hint}`);
  }
  const encoder = new ChunkEncoder();
  for (const chunk of chunks) yield encoder.bytesOf(chunk);
  yield encoder.end();
}

/** A copy of a source's bytes, or of its first `most`. It reads no further than it must. */
export function firstBytes(source: Source, most = Number.POSITIVE_INFINITY): Uint8Array {
  const chunks: Uint8Array[] = [];
  let length = 0;
  for (const chunk of chunksOf(source)) {
    chunks.push(Buffer.from(chunk.subarray(0, most - length)));
    length += chunk.length;
    if (length >= most) break;
  }
  return Buffer.concat(chunks);
}

export async function* streamedChunksOf(source: StreamSource): AsyncGenerator<Uint8Array, void> {
  const stream = source instanceof Blob ? source.stream() : source;
  if (!(Symbol.asyncIterator in Object(stream))) return yield* chunksOf(stream as Source);
  const encoder = new ChunkEncoder();
  for await (const chunk of stream as AsyncIterable<Chunk>) yield encoder.bytesOf(chunk);
  yield encoder.end();
}
