// Logs and metrics. A rejection's message quotes the file, so only its code and place are logged.
import { Logger } from "@aws-lambda-powertools/logger";
import { Metrics } from "@aws-lambda-powertools/metrics";
import type { Context } from "aws-lambda";
import type { ObjectOutcome } from "../lib/bucket/answer.js";
import type { Report } from "../lib/bucket/report.js";
import { escapeControls } from "../lib/input/text.js";
import { inSource } from "./trace.js";

export const logger = new Logger();
const metrics = new Metrics({ namespace: "BingoJudge", defaultDimensions: { stack: process.env.STACK_NAME ?? "" } });

/** Work stops this long before Lambda would stop it, which leaves time to log and to answer. */
const SPARE_MS = 3000;

/** Makes a handler whose logs name its request, and whose metrics are sent. `endsAt` is a `Date.now()`. */
export function observed<Event, Result>(work: (event: Event, endsAt: number) => Promise<Result>) {
  return (event: Event, context: Context): Promise<Result> => {
    logger.addContext(context);
    const remaining = context.getRemainingTimeInMillis();
    const endsAt = Date.now() + Math.floor(remaining - Math.min(remaining / 4, SPARE_MS));
    return work(event, endsAt).finally(() => metrics.hasStoredMetrics() && metrics.publishStoredMetrics());
  };
}

function countReport({ status, warningCount, input, files = [] }: Report): void {
  const rejectedFiles = files.filter((file) => file.status === "rejected").length;
  const rejected = status === "rejected" ? Math.max(rejectedFiles, 1) : rejectedFiles;
  if (rejected > 0) metrics.addMetric("Rejected", "Count", rejected);
  metrics.addMetric("InputBytes", "Bytes", input.bytes);
  if (status === "rejected") return;
  metrics.addMetric("Solved", "Count", 1);
  if (warningCount > 0) metrics.addMetric("Warned", "Count", 1);
}

export function recordOutcome(key: string, outcome: ObjectOutcome): ObjectOutcome {
  const facts: Record<string, unknown> = { key: escapeControls(key) };
  if ("input" in outcome) {
    const { format, cases, warningCount, input } = outcome;
    Object.assign(facts, { format, cases, warningCount, bytes: input.bytes });
    countReport(outcome);
  }
  if (outcome.status === "rejected") {
    const { code, line, column } = outcome.error;
    Object.assign(facts, { code, line, column });
  }
  logger[outcome.status === "key-too-long" ? "warn" : "info"](outcome.status, facts);
  return outcome;
}

export function recordFailure(error: Error, key?: string): void {
  // Lambda logs a thrown error too, and keeps its trace with a failed event.
  error.stack &&= inSource(error.stack);
  const { name, message, stack } = error;
  metrics.addMetric("Failed", "Count", 1);
  logger.error("failed", {
    key: key && escapeControls(key),
    error: { name, message: escapeControls(`${message}`), stack },
  });
}
