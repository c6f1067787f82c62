import type { Context } from "aws-lambda";
import { answerUploads, type UploadEvent } from "../lib/bucket/events.js";
import { deadline } from "./deadline.js";
import { answerer } from "./storage.js";
import { observed } from "./telemetry.js";

export const handler = (event: UploadEvent, context: Context): Promise<void> =>
  observed(context, () => answerUploads(event, answerer(deadline(context))));
