import { MAX_BODY_BYTES } from "../lib/http/limits.js";
import type { CheckResult, Diagnostic, Explained, Gradebook, Solution } from "../lib/index.js";
import { capital } from "../lib/input/text.js";

export interface Picked {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
}

/** An input as it was sent, so that later requests are about the same bytes. A format of "" is detected. */
export type Input = { input: Blob; format: string };

/** A failure worded for the user. `place` is set if an input was rejected. */
export class Failure extends Error {
  constructor(
    readonly heading: string,
    message: string,
    readonly place?: Diagnostic & { file?: string },
  ) {
    super(message);
  }
}

/** Each job is a route, and a command that takes these files at any size. */
const OPERANDS = { solve: "INPUT", explain: "INPUT", check: "INPUT OUTPUT", mark: "SET CLASS" };
type Results = { solve: Solution; explain: Explained; check: CheckResult; mark: Gradebook };
export type Job = keyof Results;

/** API Gateway gives up after 30 seconds, so a longer wait is in vain. */
const PATIENCE_MS = 32_000;

const passing = (heading: string, cause: string): Failure =>
  new Failure(heading, `${cause}; try again. What you typed is still here.`);

/** Such as a network's sign-in page, which comes with the status 200. */
const strangeReply = (): Failure => passing("Unexpected reply.", "Something other than the service answered");

const remedy = (job: Job): string => `For more, run: bingo-judge ${job} ${OPERANDS[job]}`;

export function refuseOverLimit(bytes: number, job: Job): void {
  if (bytes > MAX_BODY_BYTES)
    throw new Failure("Too large.", `This page can send ${MAX_BODY_BYTES / 2 ** 20} MiB at most. ${remedy(job)}`);
}

async function send(path: string, request: RequestInit = {}, job?: Job): Promise<{ body: Blob; headers: Headers }> {
  const signal = AbortSignal.any([AbortSignal.timeout(PATIENCE_MS), ...(request.signal ? [request.signal] : [])]);
  function lost(): never {
    if (signal.aborted) throw passing("No answer.", "The server took too long");
    throw passing("No connection.", "The server could not be reached");
  }
  const response = await fetch(path, { ...request, signal }).catch(lost);
  const body = await response.blob().catch(lost);
  if (response.status !== 200) throw failureOf(response.status, await parsed(body), job);
  return { body, headers: response.headers };
}

/** A gateway's or a proxy's own page need not be JSON, and then gives an empty object. */
const parsed = (body: Blob): Promise<object> => new Response(body).json().then(Object, () => ({}));

/** The service gives its reason as `detail`. A gateway in front of it gives only a status. */
function failureOf(status: number, problem: Partial<Diagnostic> & { detail?: string }, job?: Job): Failure {
  const { detail, line, code } = problem;
  const hasPlace = line !== undefined && code !== "bad-zip";
  if (detail && hasPlace) return new Failure("Error.", detail, problem as Diagnostic);
  if (detail) return new Failure(status === 413 ? "Over a limit." : "Error.", capital(detail));
  if (status === 413 && job) return new Failure("Too large.", `The server refused this size. ${remedy(job)}`);
  if (status === 429) return passing("Too many requests.", "Wait a moment");
  if (status === 403) return new Failure("Not allowed.", "This stack is private; the page needs PublicApi=true.");
  if (status === 503 || status === 504) return passing("Service unavailable.", "It is busy or took too long");
  return passing("Failed.", `The server answered ${status}`);
}

/** Posts the files among `fields` as a form, and the others, unless they are empty or false, as the query. */
export async function ask<Name extends Job>(job: Name, fields: object, signal: AbortSignal): Promise<Results[Name]> {
  const [body, query] = [new FormData(), new URLSearchParams()];
  let size = 0;
  for (const [name, value] of Object.entries(fields)) {
    if (value instanceof Blob) {
      body.set(name, value);
      size += value.size;
    } else if (value) query.set(name, value);
  }
  refuseOverLimit(size, job);
  const request = { method: "POST", headers: { Accept: "application/json" }, body, signal };
  const reply = await send(`${job}?${query}`, request, job);
  const result = await parsed(reply.body);
  signal.throwIfAborted();
  if (!("format" in result)) throw strangeReply();
  return result as Results[Name];
}

/** One of a format's hard files, of which it has `count`; or a zip of its suite, or of the suite's inputs alone. */
export async function getTests(format: string, file: number | "suite" | "inputs"): Promise<Picked & { count: number }> {
  const { body, headers } = await send(`tests/${format}?file=${file}`);
  const name = headers.get("Content-Disposition")?.split('"')[1];
  if (!name) throw strangeReply();
  return { name, bytes: new Uint8Array(await body.arrayBuffer()), count: Number(headers.get("Bingo-Files")) };
}
