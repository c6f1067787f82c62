import { answerBatch, type BatchEvent } from "../lib/bucket/events.js";
import { answerer } from "./storage.js";
import { observed } from "./telemetry.js";

export const handler = observed((event: BatchEvent, endsAt) => answerBatch(event, answerer(endsAt)));
