import { MAX_BODY_BYTES } from "../lib/http/limits.js";
import type { CheckResult, Diagnostic, Explained, formats, Gradebook, Solution } from "../lib/index.js";

/** An input as it was sent, so that later requests are about the same bytes. */
export interface Input {
  content: Blob;
  /** "" to detect it. */
  format: string;
}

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

const KEPT = "What you typed is still here.";
/** API Gateway gives up after 30 seconds, so a longer wait is in vain. */
const PATIENCE_MS = 32_000;

const tooLarge = (what: string): Failure =>
  new Failure(
    "Too large.",
    `${what} The bingo-judge command takes files of any size; for a class, run: bingo-judge mark SET CLASS`,
  );

export function refuseOverLimit(bytes: number): void {
  if (bytes > MAX_BODY_BYTES) throw tooLarge(`This page can send ${MAX_BODY_BYTES / 2 ** 20} MiB at most.`);
}

interface Reply {
  body: Blob;
  headers: Headers;
}

async function send(path: string, signal?: AbortSignal, body?: Blob | FormData): Promise<Reply> {
  const headers = {
    Accept: "application/json",
    ...(body instanceof Blob && { "Content-Type": "application/octet-stream" }),
  };
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  signal?.addEventListener("abort", () => patience.abort());
  let response: Response;
  let content: Blob;
  try {
    response = await fetch(path, { method: body ? "POST" : "GET", headers, body, signal: patience.signal });
    content = await response.blob();
  } catch {
    if (patience.signal.aborted) throw new Failure("No answer.", `The server took too long; try again. ${KEPT}`);
    throw new Failure("No connection.", `The server could not be reached; try again. ${KEPT}`);
  } finally {
    clearTimeout(timer);
  }
  // A gateway's or proxy's own error page need not be JSON; its status is enough.
  if (response.status !== 200) throw failureOf(response.status, await parsed(content).catch(() => ({})));
  return { body: content, headers: response.headers };
}

/** Such as a network's sign-in page, which comes with the status 200. */
const strangeReply = (): Failure =>
  new Failure("Unexpected reply.", `Something other than the service answered; try again. ${KEPT}`);

async function parsed(body: Blob): Promise<object> {
  try {
    const value = JSON.parse(await body.text());
    if (value && typeof value === "object") return value;
  } catch {}
  throw strangeReply();
}

async function ask<Result>(path: string, signal?: AbortSignal, body?: Blob | FormData): Promise<Result> {
  const result = await parsed((await send(path, signal, body)).body);
  signal?.throwIfAborted();
  if (!("format" in result || "formats" in result)) throw strangeReply();
  return result as Result;
}

function failureOf(status: number, problem: Partial<Diagnostic> & { detail?: string }): Failure {
  if (status === 422 && problem.detail) return new Failure("Error.", problem.detail, problem as Diagnostic);
  if (status === 400 && problem.detail) return new Failure("Error.", problem.detail);
  if (status === 413) return tooLarge("The request or its answer is more than this page can carry.");
  if (status === 429) return new Failure("Too many requests.", `Wait a moment and try again. ${KEPT}`);
  if (status === 403) return new Failure("Not allowed.", "This stack is private; the page needs PublicApi=true.");
  if (status === 503 || status === 504)
    return new Failure("Service unavailable.", `It is busy or took too long; try again. ${KEPT}`);
  return new Failure(`The server answered ${status}.`, `Try again. ${KEPT}`);
}

const query = ({ format }: Input, more: Record<string, string> = {}): URLSearchParams =>
  new URLSearchParams({ ...(format && { format }), ...more });

function formOf(files: Record<string, Blob>): FormData {
  const form = new FormData();
  for (const [name, file] of Object.entries(files)) form.set(name, file);
  refuseOverLimit(Object.values(files).reduce((sum, { size }) => sum + size, 0));
  return form;
}

export const getFormats = async (): Promise<typeof formats> =>
  (await ask<{ formats: typeof formats }>("formats")).formats;

/** One of a format's hard files, or its suite as a zip; and how many hard files it has. */
export async function getTests(format: string, file: number | "suite"): Promise<{ body: Blob; files: number }> {
  const { body, headers } = await send(`tests/${format}?file=${file}`);
  if (!headers.has("Bingo-Format")) throw strangeReply();
  return { body, files: Number(headers.get("Bingo-Files")) };
}

export async function solve(input: Input, signal: AbortSignal): Promise<Solution> {
  refuseOverLimit(input.content.size);
  return ask(`solve?${query(input)}`, signal, input.content);
}

export const explain = (input: Input, first: number, count: number, signal: AbortSignal): Promise<Explained> =>
  ask(`explain?${query(input, { case: `${first}`, count: `${count}` })}`, signal, input.content);

export const check = async (input: Input, output: Blob, signal: AbortSignal): Promise<CheckResult> =>
  ask(`check?${query(input)}`, signal, formOf({ input: input.content, output }));

export const mark = async (tests: Blob, group: Blob, signal: AbortSignal): Promise<Gradebook> =>
  ask("mark", signal, formOf({ tests, class: group }));
