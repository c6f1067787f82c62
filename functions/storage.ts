import { answerObject, type ObjectOutcome } from "../lib/bucket/answer.js";
import type { Bucket } from "../lib/bucket/bucket.js";
import type { Answerer } from "../lib/bucket/events.js";
import { s3Bucket, s3Client } from "../lib/bucket/s3.js";
import { recordFailure, recordOutcome } from "./telemetry.js";

const { AWS_ENDPOINT_URL_S3: endpoint, AWS_SAM_LOCAL, MAX_OBJECT_BYTES, S3_TIMEOUT_MS } = process.env;

// sam local hands the container the user's real credentials.
if (AWS_SAM_LOCAL && !endpoint)
  throw new Error("sam local needs --env-vars infra/sam-env.json; in the project's folder, samconfig.toml passes it");

// The SDK's own calls fill the usual ten lines of a trace, which would then not say which request failed.
Error.stackTraceLimit = 25;

const client = s3Client({ endpoint, timeout: Number(S3_TIMEOUT_MS) || undefined });

if (AWS_SAM_LOCAL) {
  client.middlewareStack.add((next) => (request) => next(request).catch(sayWhatToStart), { step: "initialize" });
}

function sayWhatToStart(error: NodeJS.ErrnoException): never {
  const unreached = error.name === "TimeoutError" || /^(ECONN|ENOTFOUND|EAI_AGAIN|E\w+UNREACH)/.test(error.code ?? "");
  if (!unreached) throw error;
  const advice = "run npm start -- --bridge auto in another terminal, or use npm run sam:invoke or sam:start-api";
  throw Object.assign(new Error(`no bucket answers at ${endpoint}; ${advice}`), { name: "LocalBucketUnreachable" });
}

/** Links are followed on the host, which under sam local has another name for itself than a container has. */
export const linkClient = (): typeof client =>
  endpoint?.includes("//host.docker.internal")
    ? s3Client({ endpoint: endpoint.replace("host.docker.internal", "127.0.0.1") })
    : client;

export const maxBytes = Number(MAX_OBJECT_BYTES) || 2 ** 30;

export const bucketUntil = (endsAt: number, name: string): Bucket =>
  s3Bucket(client, name, AbortSignal.timeout(Math.max(0, endsAt - Date.now())));

export const answerBy = async (endsAt: number, bucket: string, key: string): Promise<ObjectOutcome> =>
  recordOutcome(key, await answerObject(bucketUntil(endsAt, bucket), key, { maxBytes, endsAt }));

export const answerer =
  (endsAt: number): Answerer =>
  (bucket, key) =>
    answerBy(endsAt, bucket, key).catch((error) => {
      recordFailure(error, key);
      throw error;
    });
