import { InputError, UsageError } from "../input/diagnostics.js";
import type { HttpProblem } from "./bodies.js";
import { type HttpResponse, json } from "./message.js";

const TITLES = {
  400: "Bad Request",
  404: "Not Found",
  405: "Method Not Allowed",
  409: "Conflict",
  413: "Content Too Large",
  422: "Unprocessable Content",
  500: "Internal Server Error",
  503: "Service Unavailable",
  507: "Insufficient Storage",
};

/** An answer that is an error. Its message is shown to the caller. */
export class HttpError extends Error {
  constructor(
    readonly status: keyof typeof TITLES,
    readonly code: string,
    message: string,
    readonly members: Partial<HttpProblem> = {},
  ) {
    super(message);
  }

  /** RFC 9457. */
  toResponse(headers = {}): HttpResponse {
    const { status, code, message: detail, members } = this;
    const problem: HttpProblem = { type: "about:blank", title: TITLES[status], status, detail, code, ...members };
    return json(problem, status, { "Content-Type": "application/problem+json", ...headers });
  }
}

export const badRequest = (message: string): HttpError => new HttpError(400, "bad-request", message);

/** What only a local bucket refuses, by the error's name. There the caller is also the operator. */
const LOCAL_FAULTS = new Map<string, [HttpError["status"], string]>([
  ["InvalidKey", [400, "bad-request"]],
  ["LocalBucketUnreachable", [503, "no-local-bucket"]],
  ["InsufficientStorage", [507, "disk-full"]],
]);

/** The errors that are the caller's to mend. */
export function asHttpError(error: unknown): HttpError | undefined {
  if (error instanceof HttpError) return error;
  if (error instanceof UsageError) return badRequest(error.message);
  const local = error instanceof Error && LOCAL_FAULTS.get(error.name);
  if (local) return new HttpError(...local, error.message);
  if (!(error instanceof InputError)) return undefined;
  return new HttpError(422, error.code, error.message, { ...error.toJSON(), format: error.format, file: error.file });
}
