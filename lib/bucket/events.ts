import type { ObjectOutcome } from "./answer.js";
import { decodeEventKey } from "./keys.js";

/** Answers the object that is now under a key. */
export type Answerer = (bucket: string, key: string) => Promise<ObjectOutcome>;

/** The part of an S3 notification that can be trusted. The test event has no records. */
export interface UploadEvent {
  Records?: { s3: { bucket: { name: string }; object: { key: string } } }[];
}

/** One record's failure does not stop the rest. The first is thrown afterwards, so that Lambda retries. */
export async function answerUploads({ Records = [] }: UploadEvent, answer: Answerer): Promise<void> {
  const failures: unknown[] = [];
  for (const { s3 } of Records) {
    await answer(s3.bucket.name, decodeEventKey(s3.object.key)).catch((error) => failures.push(error));
  }
  if (failures.length > 0) throw failures[0];
}

/** From S3 Batch Operations. Schema 1.0 gives the bucket's ARN, and 2.0 its name. */
export interface BatchEvent {
  invocationSchemaVersion: string;
  invocationId: string;
  tasks: { taskId: string; s3Key: string; s3BucketArn?: string; s3Bucket?: string }[];
}

interface TaskResult {
  resultCode: "Succeeded" | "TemporaryFailure" | "PermanentFailure";
  resultString: string;
}

export async function answerBatch({ invocationSchemaVersion, invocationId, tasks }: BatchEvent, answer: Answerer) {
  const results = [];
  for (const { taskId, s3Key, s3Bucket, s3BucketArn = "" } of tasks) {
    const bucket = s3Bucket ?? s3BucketArn.slice(s3BucketArn.lastIndexOf(":") + 1);
    results.push({ taskId, ...(await answer(bucket, decodeEventKey(s3Key)).then(resultOfOutcome, resultOfError)) });
  }
  return { invocationSchemaVersion, treatMissingKeysAs: "PermanentFailure", invocationId, results };
}

// A rejected input has its report, so its task succeeded. Failures count towards stopping the whole job.
const resultOfOutcome = (outcome: ObjectOutcome): TaskResult => ({
  resultCode: outcome.status === "key-too-long" ? "PermanentFailure" : "Succeeded",
  resultString: outcome.status === "rejected" ? `rejected: ${outcome.error.code}` : outcome.status,
});

function resultOfError(error: Error & { $metadata?: { httpStatusCode?: number } }): TaskResult {
  const hopeless = error.$metadata?.httpStatusCode === 403 || error.name === "NoSuchBucket";
  const resultString = `${error.name}: ${error.message}`;
  return { resultCode: hopeless ? "PermanentFailure" : "TemporaryFailure", resultString };
}
