import type { IncomingMessage } from "node:http";
import { Refusal } from "./s3-keys.js";

const MAX_FRAME_LINE = 4096;

/** The bytes of the object that a request carries. If they are not all taken, the request can still be answered. */
export function objectBytes(request: IncomingMessage): AsyncIterable<Buffer> {
  const chunks: AsyncIterable<Buffer> = { [Symbol.asyncIterator]: () => request.iterator({ destroyOnReturn: false }) };
  const framed = request.headersDistinct["x-amz-content-sha256"]?.[0].startsWith("STREAMING-");
  return framed ? unframed(chunks, Number(request.headers["x-amz-decoded-content-length"])) : chunks;
}

/** Undoes aws-chunked, the SDKs' default for a stream: a size in hex, the bytes, and after size 0 some trailers. */
async function* unframed(chunks: AsyncIterable<Buffer>, promised: number): AsyncGenerator<Buffer> {
  let line = "";
  let left = 0;
  let total = 0;
  let ended = false;
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length && !ended; ) {
      if (left > 0) {
        const bytes = chunk.subarray(at, at + left);
        yield bytes;
        at += bytes.length;
        left -= bytes.length;
        total += bytes.length;
        continue;
      }
      line += String.fromCharCode(chunk[at++]);
      if (!line.endsWith("\r\n") && line.length < MAX_FRAME_LINE) continue;
      if (line !== "\r\n") {
        left = Number.parseInt(line, 16);
        if (!(left >= 0)) throw new Refusal(400, "InvalidRequest", "the body is not in aws-chunked frames");
        ended = left === 0;
      }
      line = "";
    }
  }
  if (!ended || (total !== promised && !Number.isNaN(promised)))
    throw new Refusal(400, "IncompleteBody", "the body is not as long as x-amz-decoded-content-length says");
}
