import { json } from "node:stream/consumers";
import type { Diagnostic, ErrorCode, Warning } from "../input/diagnostics.js";
import type { FormatName } from "../problems/formats.js";
import type { FileReport } from "../sets/answers.js";
import type { Bucket, Stored } from "./bucket.js";
import { reportKeyOf } from "./keys.js";

export interface ObjectFacts extends Stored {
  key: string;
}

interface Common {
  version: 1;
  warnings: Warning[];
  warningCount: number;
  input: ObjectFacts;
  /** Only for a zip. */
  files?: FileReport[];
}

export interface SolvedReport extends Common {
  /** Only a zip can be solved in part. */
  status: "solved" | "partial";
  /** Null for a zip that mixes formats. */
  format: FormatName | null;
  cases: number;
  output: ObjectFacts;
}

export interface RejectedReport extends Common {
  status: "rejected";
  /** Null if none was named and it could not be told. */
  format: FormatName | null;
  cases: 0;
  error: Diagnostic<ErrorCode>;
}

/** Stored for good: fields may be added, but none may change or go. */
export type Report = SolvedReport | RejectedReport;

/** What a report says of an input, before it has an output object. */
export type Result = Omit<SolvedReport, "version" | "input" | "output"> | Omit<RejectedReport, "version" | "input">;

export async function writeReport(bucket: Bucket, report: Report): Promise<void> {
  const text = `${JSON.stringify(report, null, 2)}\n`;
  await bucket.write(reportKeyOf(report.input.key), [Buffer.from(text)], "application/json");
}

/** The stored report, which may be for an earlier upload: compare its ETag with the input's. */
export async function readReport(bucket: Bucket, inputKey: string): Promise<Report | undefined> {
  const object = await bucket.open(reportKeyOf(inputKey));
  return object && ((await json(object.body).finally(object.close)) as Report);
}
