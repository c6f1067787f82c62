import { MAX_BODY_BYTES } from "../lib/http/limits.js";
import type { CheckResult, Diagnostic, Explained, formats, Solution } from "../lib/index.js";

/** An input as it was sent, so that later requests are about the same bytes. */
export interface Input {
  content: Blob;
  /** "" to detect it. */
  format: string;
}

/** A failure worded for the user. `problem` is set if the input was rejected. */
export class Failure extends Error {
  constructor(
    readonly heading: string,
    message: string,
    readonly problem?: Diagnostic,
  ) {
    super(message);
  }
}

const KEPT = "What you typed is still here.";

export const tooLarge = (what: string): Failure =>
  new Failure("Too large.", `${what} The bingo-judge command, or an upload to the bucket, takes larger files.`);

export const overLimit = (): Failure => tooLarge(`This page can send ${MAX_BODY_BYTES / 2 ** 20} MiB at most.`);

async function send(path: string, signal?: AbortSignal, body?: Blob | FormData): Promise<string> {
  const headers = {
    Accept: "application/json",
    ...(body instanceof Blob && { "Content-Type": "application/octet-stream" }),
  };
  let status: number;
  let text: string;
  try {
    const response = await fetch(path, { method: body ? "POST" : "GET", headers, body, signal });
    status = response.status;
    text = await response.text();
  } catch {
    throw new Failure("No connection.", `The server could not be reached; try again. ${KEPT}`);
  }
  if (status === 200) return text;
  throw failureOf(status, text);
}

function failureOf(status: number, text: string): Failure {
  let problem: Partial<Diagnostic> & { detail?: string } = {};
  try {
    problem = JSON.parse(text) ?? {};
  } catch {
    // A gateway's or proxy's own error page: its status is all that is needed.
  }
  if (status === 422 && problem.detail) return new Failure("Error.", problem.detail, problem as Diagnostic);
  if (status === 413) return tooLarge("The request or its answer is more than this page can carry.");
  if (status === 429) return new Failure("Too many requests.", `Wait a moment and try again. ${KEPT}`);
  if (status === 403) return new Failure("Not allowed.", "This stack is private; the page needs PublicApi=true.");
  return new Failure(`The server answered ${status}.`, `${problem.detail ?? "Try again"}. ${KEPT}`);
}

const query = ({ format }: Input, more: Record<string, string> = {}): URLSearchParams =>
  new URLSearchParams({ ...(format && { format }), ...more });

export const getFormats = async (): Promise<typeof formats> => JSON.parse(await send("formats")).formats;

export const getHardTest = (format: string): Promise<string> => send(`tests/${format}`);

export async function solve(input: Input, signal: AbortSignal): Promise<Solution> {
  if (input.content.size > MAX_BODY_BYTES) throw overLimit();
  return JSON.parse(await send(`solve?${query(input)}`, signal, input.content));
}

export async function explain(input: Input, first: number, count: number, signal: AbortSignal): Promise<Explained> {
  return JSON.parse(
    await send(`explain?${query(input, { case: `${first}`, count: `${count}` })}`, signal, input.content),
  );
}

export async function check(input: Input, output: Blob, signal: AbortSignal): Promise<CheckResult> {
  if (input.content.size + output.size > MAX_BODY_BYTES) throw overLimit();
  const form = new FormData();
  form.set("input", input.content);
  form.set("output", output);
  return JSON.parse(await send(`check?${query(input)}`, signal, form));
}
