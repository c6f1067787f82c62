import { Readable } from "node:stream";
import { DeleteObjectCommand, GetObjectCommand, HeadObjectCommand, S3Client } from "@aws-sdk/client-s3";
import { Upload } from "@aws-sdk/lib-storage";
import type { Bucket, OpenObject } from "./bucket.js";

export interface S3Settings {
  /** For a server other than AWS's. */
  endpoint?: string;
  /** The longest silence to put up with, in milliseconds. */
  timeout?: number;
  /** How many connections may be open at once. The wait for a free one counts as silence. */
  maxSockets?: number;
}

export type Client = S3Client & { timeout: number };

export function s3Client({ endpoint, timeout = 10_000, maxSockets = 50 }: S3Settings): Client {
  const client = new S3Client({
    ...(endpoint && { endpoint, forcePathStyle: true }),
    followRegionRedirects: true,
    // The default signs an empty body's checksum into presigned links, and frames streams as some servers refuse.
    requestChecksumCalculation: "WHEN_REQUIRED",
    // The SDK has no timeouts unless it is given them.
    requestHandler: {
      connectionTimeout: timeout,
      socketTimeout: timeout,
      httpAgent: { maxSockets },
      httpsAgent: { maxSockets },
    },
  });
  return Object.assign(client, { timeout });
}

/** A bucket whose every request ends at `deadline`. */
export function s3Bucket(client: Client, Bucket: string, deadline: AbortSignal): Bucket {
  const options = { abortSignal: deadline };
  // Upload has no way to pass a signal to its requests, so it gets a client that adds one.
  const send = (command: Parameters<S3Client["send"]>[0]): unknown => client.send(command, options);
  const uploader: S3Client = Object.create(client, { send: { value: send } });

  async function open(Key: string): Promise<OpenObject | undefined> {
    const response = await client.send(new GetObjectCommand({ Bucket, Key }), options).catch((error) => {
      // A proxy's 404 has no such code, and a 403 may hide an object that is there.
      if (error.name !== "NoSuchKey") throw error;
    });
    if (!response) return undefined;
    const { ETag, ContentLength: bytes } = response;
    // An error that comes before the first read is met there.
    const stream = (response.Body as Readable).on("error", () => {});
    if (ETag === undefined || bytes === undefined) {
      stream.destroy();
      throw new Error("S3 sent no Content-Length or no ETag, so the object may not be whole");
    }
    const body = guarded(stream, bytes, client.timeout, deadline);
    return { etag: unquoted(ETag), bytes, body, close: () => stream.destroy() };
  }

  return {
    open,

    async etagOf(Key) {
      try {
        return unquoted((await client.send(new HeadObjectCommand({ Bucket, Key }), options)).ETag);
      } catch (error) {
        if ((error as Error).name !== "NotFound") throw error;
        // The answer to a HEAD has no body, so only a GET tells S3's 404 from a proxy's.
        const object = await open(Key);
        object?.close();
        return object?.etag;
      }
    },

    async write(Key, body, ContentType, Metadata) {
      const params = { Bucket, Key, ContentType, Metadata, Body: Readable.from(body, { objectMode: false }) };
      return unquoted((await new Upload({ client: uploader, params, queueSize: 2 }).done()).ETag);
    },

    async remove(Key) {
      await client.send(new DeleteObjectCommand({ Bucket, Key }), options);
    },
  };
}

const unquoted = (etag = ""): string => etag.replaceAll('"', "");

/** The SDK's timeouts and retries end when the headers arrive. This watches the body. */
async function* guarded(stream: Readable, bytes: number, timeout: number, deadline: AbortSignal): OpenObject["body"] {
  let waiting = true;
  let received = 0;
  const stall = setTimeout(() => waiting && stream.destroy(new Error(`S3 sent nothing for ${timeout} ms`)), timeout);
  try {
    for await (const chunk of stream) {
      deadline.throwIfAborted();
      received += chunk.length;
      waiting = false;
      yield chunk;
      waiting = true;
      stall.refresh();
    }
  } finally {
    clearTimeout(stall);
  }
  if (received < bytes) throw new Error(`S3 sent ${received} of ${bytes} bytes`);
}
