import { mkdtempSync } from "node:fs";
import { rm } from "node:fs/promises";
import type { RequestListener } from "node:http";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { unescape as percentDecode } from "node:querystring";
import S3rver from "@20minutes/s3rver";
import { BUCKET } from "../root.js";
import type { Created } from "./aws-events.js";
import { type Listening, listen } from "./listen.js";
import { makeAtomic } from "./s3-store.js";

export interface S3ServerOptions {
  port: number;
  /** Where objects are kept between runs. Without it they go when the server stops. */
  data?: string;
  /** A second address to listen on, by which containers reach this host. */
  bridge?: string;
  onCreated?(object: Created): void;
}

/** The embedded S3 server, with the gaps mended that would hide faults or cause false ones. */
export async function startS3({ port, data, bridge, onCreated }: S3ServerOptions): Promise<Listening> {
  const folder = data === undefined ? mkdtempSync(join(tmpdir(), "bingo-judge-")) : resolve(data);
  const server = new S3rver({
    directory: join(folder, "buckets"),
    silent: true,
    vhostBuckets: false,
    allowMismatchedSignatures: true,
    configureBuckets: [{ name: BUCKET }],
  });
  makeAtomic(server.store, join(folder, "staging"));
  await server.configureBuckets();

  // s3rver calls the end of a multipart upload a Post.
  const completing = new Set<string>();
  server.on("event", ({ Records: [{ eventName, s3 }] }) => {
    const { key, size, eTag } = s3.object;
    const multipart = eventName === "ObjectCreated:Post" && completing.delete(`/${s3.bucket.name}/${key}`);
    const name = multipart ? "ObjectCreated:CompleteMultipartUpload" : eventName;
    if (name.startsWith("ObjectCreated:")) onCreated?.({ bucket: s3.bucket.name, key, size, eTag, eventName: name });
  });

  const s3rver = server.callback();
  const listener: RequestListener = async (request, response) => {
    const [encodedPath, query] = (request.url ?? "").split("?");
    const path = percentDecode(encodedPath);
    const parameters = new URLSearchParams(query);
    const uploadId = parameters.get("uploadId");
    const partNumber = parameters.get("partNumber");
    // All of these become parts of a path on disk.
    if (path.split(/[/\\]/).includes("..") || /\W/.test(`${uploadId}${partNumber}`)) {
      response.writeHead(400).end();
    } else if (uploadId && request.method === "DELETE") {
      // s3rver cannot abort a multipart upload.
      const parts = join(server.store.getResourcePath(path.split("/")[1], undefined, "uploads"), uploadId);
      await rm(parts, { recursive: true, force: true }).catch(() => {});
      response.writeHead(204).end();
    } else {
      if (uploadId && request.method === "POST") completing.add(path);
      s3rver(request, response);
    }
  };

  const listeners: Listening[] = [];
  async function close(): Promise<void> {
    await Promise.all(listeners.map((listening) => listening.close()));
    if (data === undefined) await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
  try {
    listeners.push(await listen(listener, port));
    if (bridge) listeners.push(await listen(listener, listeners[0].port, bridge));
  } catch (error) {
    await close();
    throw error;
  }
  return { ...listeners[0], close };
}
