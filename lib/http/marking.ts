// The routes that read or write zips. Only they load the libraries for it.
import { buffer } from "node:stream/consumers";
import type { Gradebook } from "../classes/gradebook.js";
import type { Limits } from "../classes/limits.js";
import { markClass } from "../classes/outputs.js";
import { gradebookCsv } from "../classes/summary.js";
import { InputError } from "../input/diagnostics.js";
import { decode } from "../input/text.js";
import { generate } from "../judge/generate.js";
import { zipOf } from "../sets/zip-writer.js";
import { badRequest, HttpError } from "./errors.js";
import { type HttpRequest, type HttpResponse, json, text } from "./message.js";
import { filesOf, numberOf, prefers } from "./request.js";

const MIB = 2 ** 20;
/** The gateway allows 30 s. The time is looked at before each file, and no one student takes long. */
const LIMITS: Limits = { unpacked: 256 * MIB, testBytes: 4 * MIB, marks: 60_000, milliseconds: 15_000 };

const IN_PARTS = "send the class in several parts";
const EXCESSES: Record<keyof Limits, string> = {
  milliseconds: `marking ran out of time, at the limit of ${LIMITS.milliseconds / 1000} s; ${IN_PARTS}`,
  unpacked: `the class's zip unpacks to more than the limit of ${LIMITS.unpacked / MIB} MiB; ${IN_PARTS}`,
  marks: `students times tests come to more than the limit of ${LIMITS.marks} marks; ${IN_PARTS}`,
  testBytes: `the tests or their answers are larger than the limit of ${LIMITS.testBytes / MIB} MiB; send fewer or smaller tests`,
};

/** The command is free of LIMITS. It keeps the other bounds, such as that on the number of files. */
function overLimit({ limit, message }: InputError & { limit?: keyof Limits }): HttpError {
  if (!limit) return new HttpError(413, "too-large", `${message}; send fewer files`);
  const detail = `${EXCESSES[limit]}, or run the command bingo-judge mark on your own machine`;
  return new HttpError(413, "too-large", detail, { members: { limit } });
}

export async function postMark(request: HttpRequest): Promise<HttpResponse> {
  const suite = request.query.get("suite");
  const marking = suite ? markOnSuite(request, suite) : markOnSet(request);
  const book = await marking.catch((error) => {
    throw error instanceof InputError && error.code === "too-large" ? overLimit(error) : error;
  });
  if (book.students.length === 0) throw badRequest("no student's work was found in the class's zip");
  if (!prefers(request, "text/csv", "application/json")) return json(book, 200, { Vary: "Accept" });
  return text(gradebookCsv(book), { "Content-Type": "text/csv; charset=utf-8", Vary: "Accept" });
}

async function markOnSet(request: HttpRequest): Promise<Gradebook> {
  const { files, format, inJson } = await filesOf(request, "tests", "class");
  const [tests, work] = inJson ? files.map(fromJson) : files;
  return markClass(tests, work, { format, limits: LIMITS });
}

async function markOnSuite(request: HttpRequest, format: string): Promise<Gradebook> {
  const suite = generate(format, { seed: numberOf(request, "seed") });
  const { files, inJson } = await filesOf(request, "class");
  const [work] = inJson ? files.map(fromJson) : files;
  const tests = suite.map(({ name, input }) => ({ name: `${name}.in`, content: input }));
  return markClass(tests, work, { format, limits: LIMITS });
}

/** In JSON a zip is written in base64, where its "PK" becomes "UEs". A set of one input is plain text. */
function fromJson(file: Uint8Array): Uint8Array {
  const written = decode(file);
  return /^UEs[\w+/=\s]*$/.test(written) ? Buffer.from(written, "base64") : file;
}

export async function suiteZip(format: string, options: { seed?: number; answers: boolean }): Promise<Uint8Array> {
  const files = generate(format, options).flatMap(({ name, input, output }) => {
    const test = { name: `${name}.in`, chunks: [Buffer.from(input)] };
    const answer = { name: `${name}.out`, chunks: [Buffer.from(output)] };
    return options.answers ? [test, answer] : [test];
  });
  return buffer(zipOf(files));
}
