// The 413s for a body and for an answer. Each names its limit, and another way to do that route's job.
import { HttpError } from "./errors.js";
import { MAX_BODY_BYTES, MAX_RESPONSE_BYTES } from "./limits.js";
import type { HttpRequest } from "./message.js";

const LIMITS = {
  body: `the body is larger than the limit of ${MAX_BODY_BYTES / 2 ** 20} MiB`,
  answer: `the answer is larger than the ${MAX_RESPONSE_BYTES / 2 ** 20} MiB that Lambda can return`,
};

const COMMANDS = ["validate", "check", "mark", "explain"];

function adviceFor(limit: keyof typeof LIMITS, job: string): string {
  const command = `run the command bingo-judge ${job} on your own machine`;
  if (job === "solve") return `send the file through POST /uploads, or ${command}`;
  if (COMMANDS.includes(job)) return command;
  if (limit === "answer") return "read the report from the bucket: for input/NAME it is output/NAME.report.json";
  if (job === "uploads") return "send no body, and post the file to the form that you get";
  if (job !== "files") return "this route takes no body";
  return "put the file in the bucket as input/NAME and GET /files/NAME, or use POST /uploads if it is no zip";
}

export function tooLarge(limit: keyof typeof LIMITS, { path }: HttpRequest): HttpError {
  const advice = adviceFor(limit, path.split("/")[1]);
  const uploads = advice.includes("POST /uploads") ? "/uploads" : undefined;
  return new HttpError(413, "too-large", `${LIMITS[limit]}; ${advice}`, { uploads });
}
