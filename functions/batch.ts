import type { Context } from "aws-lambda";
import { answerBatch, type BatchEvent, type BatchResult } from "../lib/bucket/events.js";
import { deadline } from "./deadline.js";
import { answerer } from "./storage.js";
import { observed } from "./telemetry.js";

export const handler = (event: BatchEvent, context: Context): Promise<BatchResult> =>
  observed(context, () => answerBatch(event, answerer(deadline(context))));
