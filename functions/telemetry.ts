// Logs and metrics. A rejection's message quotes the file, so only its code and place are logged.
import { Logger } from "@aws-lambda-powertools/logger";
import { Metrics } from "@aws-lambda-powertools/metrics";
import type { Context } from "aws-lambda";
import type { Outcome } from "../lib/bucket/answer.js";
import type { Report } from "../lib/bucket/report.js";
import type { HttpEvent, HttpResult } from "../lib/http/lambda.js";
import { escapeControls } from "../lib/input/text.js";
import { inSource } from "./trace.js";

const logger = new Logger();
const metrics = new Metrics({ namespace: "BingoJudge", defaultDimensions: { stack: process.env.STACK_NAME ?? "" } });

export async function observed<Result>(context: Context, work: () => Promise<Result>): Promise<Result> {
  logger.addContext(context);
  try {
    return await work();
  } finally {
    if (metrics.hasStoredMetrics()) metrics.publishStoredMetrics();
  }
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

export function recordOutcome(key: string, outcome: Outcome): Outcome {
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

const recorded = new WeakSet<Error>();

export function recordFailure(thrown: unknown, key?: string): void {
  const error = thrown instanceof Error ? thrown : new Error(String(thrown));
  // A failure under PUT /files passes here twice: with its key, and again as a 500.
  if (recorded.has(error)) return;
  recorded.add(error);
  // Lambda logs a thrown error too, and keeps its trace with a failed event.
  error.stack &&= inSource(error.stack);
  const { name, message, stack } = error;
  metrics.addMetric("Failed", "Count", 1);
  logger.error("failed", { key: key && escapeControls(key), error: { name, message: escapeControls(message), stack } });
}

export function recordRequest(event: HttpEvent, result: HttpResult): HttpResult {
  logger.info("request", {
    route: event?.routeKey,
    status: result.statusCode,
    requestId: event?.requestContext?.requestId,
  });
  return result;
}
