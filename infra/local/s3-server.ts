import { existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { rm, statfs } from "node:fs/promises";
import type { IncomingMessage, ServerResponse } from "node:http";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { unescape as percentDecode } from "node:querystring";
import S3rver from "@20minutes/s3rver";
import { INPUT, OUTPUT } from "../../lib/bucket/keys.js";
import { formats } from "../../lib/problems/formats.js";
import { BUCKET } from "../root.js";
import type { Created } from "./aws-events.js";
import { type Listening, listen } from "./listen.js";
import { keyRefusal, noRoom, Refusal } from "./s3-keys.js";
import { mendStore } from "./s3-store.js";

export interface S3ServerOptions {
  port: number;
  /** Where objects are kept between runs. Without it they go when the server stops. */
  data?: string;
  onCreated?(object: Created): void;
}

export interface S3Server extends Listening {
  /** The ETag of every object, by key. */
  etags(): Promise<Map<string, string>>;
}

/** What the scripts ask of a running bucket. No bucket's name can begin so. */
export const CONTROL = { samples: "/_samples", outputsSince: "/_outputs-since" };
const REMEMBERED_OUTPUTS = 100;

/** An input is refused unless this much is left for its results, which would otherwise fail out of sight. */
const SPARE_BYTES = 64 * 1024;

/** The embedded S3 server, with the gaps mended that would hide faults or cause false ones. */
export async function startS3({ port, data, onCreated }: S3ServerOptions): Promise<S3Server> {
  const folder = data === undefined ? mkdtempSync(join(tmpdir(), "bingo-judge-")) : resolve(data);
  const [directory, staging] = [join(folder, "buckets"), join(folder, "staging")];
  const server = new S3rver({ directory, silent: true, vhostBuckets: false, configureBuckets: [{ name: BUCKET }] });
  const { store } = server;
  const partsOf = (bucket: string): string => store.getResourcePath(bucket, undefined, "uploads");
  mendStore(store, staging);
  await server.configureBuckets();

  let outputs: { key: string; at: number }[] = [];
  const outputsSince = (time: number): string[] => outputs.filter(({ at }) => at >= time).map(({ key }) => key);
  server.on("event", ({ Records: [{ eventName, s3 }] }) => {
    if (!eventName.startsWith("ObjectCreated:")) return;
    const { key, size, eTag } = s3.object;
    if (key.startsWith(OUTPUT)) outputs = [...outputs.slice(1 - REMEMBERED_OUTPUTS), { key, at: Date.now() }];
    onCreated?.({ bucket: s3.bucket.name, key, size, eTag });
  });

  // s3rver turns any error but its own into a bare 500, so ours are caught around each route.
  server.middleware.unshift(async ({ res }, next) => {
    await next().catch((error) => {
      if (!(error instanceof Refusal) && error.code !== "ENOSPC") throw error;
      refuse(res, error instanceof Refusal ? error : noRoom());
    });
  });
  const s3rver = server.callback();

  /** Adds the samples that are missing. No event is sent, so their outputs are for the caller to bring about. */
  async function addSamples(): Promise<void> {
    for (const { name, sample } of formats) {
      const key = `${INPUT}${name}.in`;
      if (existsSync(store.getResourcePath(BUCKET, key, "object"))) continue;
      await store.putObject({ bucket: BUCKET, key, content: Buffer.from(sample), metadata: {} });
    }
  }

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    const [encodedPath, query] = withoutSignature(request).split("?");
    const path = percentDecode(encodedPath);
    if (path === CONTROL.outputsSince) return response.end(JSON.stringify(outputsSince(Number(query))));
    if (path === CONTROL.samples && request.method === "POST") return addSamples().then(() => response.end());

    const [, bucket, ...parts] = path.split("/");
    const key = parts.join("/");
    const parameters = new URLSearchParams(query);
    const uploadId = parameters.get("uploadId");
    const writing = request.method === "PUT" || request.method === "POST";
    // The bucket, the upload's id and the part's number become parts of a path too.
    const refusal = keyRefusal(bucket, false) ?? keyRefusal(key, writing);
    if (refusal) throw refusal;
    if (/\W/.test(`${uploadId}${parameters.get("partNumber")}`))
      throw new Refusal(400, "InvalidArgument", "this is not an upload's id and part");

    if (writing && key.startsWith(INPUT)) {
      const { bavail, bsize } = await statfs(folder);
      if (bavail * bsize < Number(request.headers["content-length"] ?? 0) + SPARE_BYTES) throw noRoom();
    }
    if (uploadId && request.method === "DELETE") {
      // s3rver cannot abort a multipart upload.
      await rm(join(partsOf(bucket), uploadId), { recursive: true, force: true });
      return response.writeHead(204).end();
    }
    return s3rver(request, response);
  }

  const forget = async (): Promise<void> => {
    if (data === undefined) await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  };
  const listening = await listen((request, response) => {
    serve(request, response).catch((error) =>
      refuse(response, error instanceof Refusal ? error : new Refusal(500, "InternalError", error.code ?? error.name)),
    );
  }, port).catch(async (error) => {
    await forget();
    throw error;
  });

  // What a kill left half done. Not before the port is ours, as its holder may be using this folder.
  for (const left of [staging, ...readdirSync(directory).map(partsOf)])
    if (existsSync(left)) rmSync(left, { recursive: true });

  return {
    ...listening,
    close: () => listening.close().then(forget),
    async etags() {
      const { objects } = await store.listObjects(BUCKET, {});
      return new Map(objects.map(({ key, metadata }) => [key, JSON.parse(metadata.etag)]));
    },
  };
}

/** Signatures are not checked, so any key will do; but s3rver refuses a signed request whose key it does not know. */
function withoutSignature(request: IncomingMessage): string {
  const { headers } = request;
  delete headers.authorization;
  // Frames are undone by objectBytes, and are no part of the object.
  delete headers["x-amz-content-sha256"];
  const encodings = headers["content-encoding"]?.split(/\s*,\s*/).filter((name) => name !== "aws-chunked");
  if (encodings?.length) headers["content-encoding"] = encodings.join(", ");
  else delete headers["content-encoding"];
  request.url = (request.url ?? "").replace(/(?<=[?&])(X-Amz-Algorithm|Signature)=[^&]*&?/g, "");
  return request.url;
}

function refuse(response: ServerResponse, { status, code, message }: Refusal): void {
  response.req.resume();
  response.writeHead(status, { "Content-Type": "application/xml" });
  response.end(`<Error><Code>${code}</Code><Message>${message}</Message></Error>\n`);
}
