import { MAX_BODY_BYTES } from "../lib/http/limits.js";
import type { CheckResult, Diagnostic, Explained, formats, Gradebook, Solution } from "../lib/index.js";
import { capital } from "../lib/input/text.js";
import type { Picked } from "./files.js";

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

/** What does each job of the page on a file of any size. */
export const COMMANDS = {
  solve: "bingo-judge solve INPUT",
  explain: "bingo-judge explain INPUT",
  check: "bingo-judge check INPUT OUTPUT",
  mark: "bingo-judge mark SET CLASS",
};

const KEPT = "What you typed is still here.";
/** API Gateway gives up after 30 seconds, so a longer wait is in vain. */
const PATIENCE_MS = 32_000;

export function refuseOverLimit(bytes: number, command: string): void {
  if (bytes <= MAX_BODY_BYTES) return;
  throw new Failure(
    "Too large.",
    `This page can send ${MAX_BODY_BYTES / 2 ** 20} MiB at most. For more, run: ${command}`,
  );
}

interface Upload {
  /** One file, or the named files of a form. */
  files: Blob | Record<string, Blob>;
  command: string;
  signal: AbortSignal;
}

function requestOf({ files, command }: Upload): RequestInit {
  const size = files instanceof Blob ? files.size : Object.values(files).reduce((sum, file) => sum + file.size, 0);
  refuseOverLimit(size, command);
  const headers = { Accept: "application/json" };
  if (files instanceof Blob)
    return { method: "POST", headers: { ...headers, "Content-Type": "application/octet-stream" }, body: files };
  const body = new FormData();
  for (const [name, file] of Object.entries(files)) body.set(name, file);
  return { method: "POST", headers, body };
}

async function send(path: string, upload?: Upload): Promise<{ body: Blob; headers: Headers }> {
  const request = upload && requestOf(upload);
  const patience = AbortSignal.timeout(PATIENCE_MS);
  const signal = upload ? AbortSignal.any([patience, upload.signal]) : patience;
  const lost = (): never => {
    if (signal.aborted) throw new Failure("No answer.", `The server took too long; try again. ${KEPT}`);
    throw new Failure("No connection.", `The server could not be reached; try again. ${KEPT}`);
  };
  const response = await fetch(path, { ...request, signal }).catch(lost);
  const body = await response.blob().catch(lost);
  if (response.status !== 200) throw failureOf(response.status, await parsed(body), upload);
  return { body, headers: response.headers };
}

/** A gateway's or a proxy's own page need not be JSON, and then gives an empty object. */
async function parsed(body: Blob): Promise<object> {
  try {
    return Object(JSON.parse(await body.text()));
  } catch {
    return {};
  }
}

/** Such as a network's sign-in page, which comes with the status 200. */
const strangeReply = (): Failure =>
  new Failure("Unexpected reply.", `Something other than the service answered; try again. ${KEPT}`);

async function ask<Result>(path: string, upload?: Upload): Promise<Result> {
  const result = await parsed((await send(path, upload)).body);
  upload?.signal.throwIfAborted();
  if (!("format" in result || "formats" in result)) throw strangeReply();
  return result as Result;
}

/** The service gives its reason as `detail`. A gateway in front of it gives only a status. */
function failureOf(status: number, problem: Partial<Diagnostic> & { detail?: string }, upload?: Upload): Failure {
  const { detail, line, code } = problem;
  const hasPlace = line !== undefined && code !== "bad-zip";
  if (detail && hasPlace) return new Failure("Error.", detail, problem as Diagnostic);
  if (detail) return new Failure(status === 413 ? "Over a limit." : "Error.", capital(detail));
  if (status === 413 && upload)
    return new Failure("Too large.", `The server refused a request of this size. Run: ${upload.command}`);
  if (status === 429) return new Failure("Too many requests.", `Wait a moment and try again. ${KEPT}`);
  if (status === 403) return new Failure("Not allowed.", "This stack is private; the page needs PublicApi=true.");
  if (status === 503 || status === 504)
    return new Failure("Service unavailable.", `It is busy or took too long; try again. ${KEPT}`);
  return new Failure(`The server answered ${status}.`, `Try again. ${KEPT}`);
}

const query = ({ format }: Input, more: Record<string, string> = {}): URLSearchParams =>
  new URLSearchParams({ ...(format && { format }), ...more });

export const getFormats = async (): Promise<typeof formats> =>
  (await ask<{ formats: typeof formats }>("formats")).formats;

/** One of a format's hard files, of which it has `count`; or a zip of its suite, or of the suite's inputs alone. */
export async function getTests(format: string, file: number | "suite" | "inputs"): Promise<Picked & { count: number }> {
  const { body, headers } = await send(`tests/${format}?file=${file}`);
  const name = headers.get("Content-Disposition")?.split('"')[1];
  if (!name) throw strangeReply();
  return { name, bytes: new Uint8Array(await body.arrayBuffer()), count: Number(headers.get("Bingo-Files")) };
}

export const solve = (input: Input, signal: AbortSignal): Promise<Solution> =>
  ask(`solve?${query(input)}`, { files: input.content, command: COMMANDS.solve, signal });

export const explain = (input: Input, first: number, count: number, signal: AbortSignal): Promise<Explained> =>
  ask(`explain?${query(input, { case: `${first}`, count: `${count}` })}`, {
    files: input.content,
    command: COMMANDS.explain,
    signal,
  });

export const check = (input: Input, output: Blob, signal: AbortSignal): Promise<CheckResult> =>
  ask(`check?${query(input)}`, { files: { input: input.content, output }, command: COMMANDS.check, signal });

/** `tests` is the teacher's own set, or the name of a format whose suite is meant. */
export function mark(tests: Blob | string, work: Blob, signal: AbortSignal): Promise<Gradebook> {
  const command = COMMANDS.mark;
  if (tests instanceof Blob) return ask("mark", { files: { tests, class: work }, command, signal });
  return ask(`mark?suite=${tests}`, { files: { class: work }, command, signal });
}
