import { isInputKey, outputKeyOf, reportKeyOf } from "../../lib/bucket/keys.js";
import type { Report } from "../../lib/bucket/report.js";
import { getObject } from "./objects.js";
import type { S3Server } from "./s3-server.js";

/** The inputs whose results are missing or stale. Events are not stored, so a kill loses those that were waiting. */
export async function unansweredInputs(s3: S3Server): Promise<string[]> {
  const etags = await s3.etags();
  const unanswered: string[] = [];
  for (const [key, etag] of etags) {
    if (!isInputKey(key)) continue;
    const report = await storedReport(s3, key).catch(() => undefined);
    const output = report && "output" in report ? report.output : undefined;
    const current = report?.input?.etag === etag && output?.etag === etags.get(output?.key ?? outputKeyOf(key));
    if (!current) unanswered.push(key);
  }
  return unanswered;
}

/** Throws if it is missing or damaged. */
const storedReport = async ({ url }: S3Server, key: string): Promise<Report> =>
  Object(JSON.parse((await getObject(url, reportKeyOf(key))) ?? ""));
