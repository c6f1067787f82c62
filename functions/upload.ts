import { answerUploads, type UploadEvent } from "../lib/bucket/events.js";
import { answerer } from "./storage.js";
import { observed } from "./telemetry.js";

export const handler = observed((event: UploadEvent, endsAt) => answerUploads(event, answerer(endsAt)));
