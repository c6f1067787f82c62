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

  return {
    async open(Key) {
      const response = await client.send(new GetObjectCommand({ Bucket, Key }), options).catch(unlessMissing);
      if (!response) return undefined;
      const stored = { etag: unquoted(response.ETag), bytes: response.ContentLength ?? 0 };
      return { ...stored, ...guard(response.Body as Readable, stored.bytes, client.timeout, deadline) };
    },

    async etagOf(Key) {
      const response = await client.send(new HeadObjectCommand({ Bucket, Key }), options).catch(unlessMissing);
      return response && unquoted(response.ETag);
    },

    async write(Key, body, ContentType) {
      let bytes = 0;
      let failure: unknown;
      async function* counted(): AsyncGenerator<Uint8Array> {
        try {
          for await (const chunk of body instanceof Uint8Array ? [body] : body) {
            bytes += chunk.length;
            yield chunk;
          }
        } catch (error) {
          failure = error;
          throw error;
        }
      }
      const params = { Bucket, Key, ContentType, Body: Readable.from(counted(), { objectMode: false }) };
      // A failure to clean up a multipart upload must not hide why it was given up; a lifecycle rule does the rest.
      const { ETag } = await new Upload({ client: uploader, params, queueSize: 2 }).done().catch((error) => {
        throw failure ?? error;
      });
      return { etag: unquoted(ETag), bytes };
    },

    async remove(Key) {
      await client.send(new DeleteObjectCommand({ Bucket, Key }), options);
    },
  };
}

const unquoted = (etag = ""): string => etag.replaceAll('"', "");

/** A HEAD error has no body, so the status must tell. A 403 may hide an object that is there. */
function unlessMissing(error: Error & { $metadata?: { httpStatusCode?: number } }): undefined {
  if (error.$metadata?.httpStatusCode !== 404 || error.name === "NoSuchBucket") throw error;
}

/** The SDK's timeouts and retries end when the headers arrive. This watches the body. */
function guard(
  stream: Readable,
  bytes: number,
  timeout: number,
  deadline: AbortSignal,
): Pick<OpenObject, "body" | "close"> {
  // An error that comes before the first read is met there.
  stream.on("error", () => {});
  async function* body(): AsyncGenerator<Uint8Array> {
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
  return { body: body(), close: () => stream.destroy() };
}
