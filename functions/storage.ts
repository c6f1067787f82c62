import type { Context } from "aws-lambda";
import { answerObject } from "../lib/bucket/answer.js";
import type { Answer } from "../lib/bucket/events.js";
import { s3Bucket, s3Client } from "../lib/bucket/s3.js";
import { recordFailure, recordOutcome } from "./telemetry.js";

const { AWS_ENDPOINT_URL_S3: endpoint, AWS_SAM_LOCAL, MAX_OBJECT_BYTES, S3_TIMEOUT_MS } = process.env;

// sam local hands the container the user's real credentials.
if (AWS_SAM_LOCAL && !endpoint) {
  throw new Error(
    "under sam local, AWS_ENDPOINT_URL_S3 must name a local S3 server: pass --env-vars infra/sam-env.json",
  );
}

export const client = s3Client({ endpoint, timeout: Number(S3_TIMEOUT_MS) || undefined });
export const maxBytes = Number(MAX_OBJECT_BYTES) || 2 ** 30;

/** Fires early enough to log and answer before Lambda stops the function. */
export function deadline(context: Context): AbortSignal {
  const remaining = context.getRemainingTimeInMillis();
  return AbortSignal.timeout(Math.floor(remaining - Math.min(remaining / 4, 3000)));
}

export function answerer(signal: AbortSignal): Answer {
  return async (bucket, key) => {
    try {
      return recordOutcome(key, await answerObject(s3Bucket(client, bucket, signal), key, maxBytes));
    } catch (error) {
      recordFailure(error, key);
      throw error;
    }
  };
}
