// The routes that read or write zips. Only they load the libraries for it.
import { buffer } from "node:stream/consumers";
import type { Files } from "../classes/download.js";
import type { Limits } from "../classes/limits.js";
import { markClass } from "../classes/outputs.js";
import { gradebookCsv } from "../classes/summary.js";
import { InputError } from "../input/diagnostics.js";
import { decode } from "../input/text.js";
import { generate, suiteInputs } from "../judge/generate.js";
import { formatNamed } from "../problems/formats.js";
import { zipOf } from "../sets/zip-writer.js";
import { badRequest, HttpError } from "./errors.js";
import { type Handler, type HttpRequest, json, ok } from "./message.js";
import { filesOf, isOn, numberOf, prefers } from "./request.js";

const MIB = 2 ** 20;
/** With these, a request fits a function of 512 MB. */
const LIMITS = { unpacked: 128 * MIB, testBytes: 2 * MIB, outputBytes: 8 * MIB, files: 50_000, marks: 40_000 };
/** The gateway allows 30 s. The time is looked at before each file. */
const MOST_MILLISECONDS = 20_000;
/** For the file in hand when the time is up, and for writing the answer, on a third of a core. */
const SPARE_MILLISECONDS = 5000;

/** The command is free of LIMITS. */
function overLimit({ limit, message }: InputError & { limit?: keyof Limits }): HttpError {
  const advice = limit ? ", or run the command bingo-judge mark on your own machine" : "; send fewer files";
  return new HttpError(413, "too-large", message + advice, { limit });
}

export const postMark: Handler = async (request, _, { endsAt }) => {
  const { tests, work, format } = await sentIn(request);
  const milliseconds = Math.min(MOST_MILLISECONDS, endsAt - Date.now() - SPARE_MILLISECONDS);
  const book = await markClass(tests, work, {
    format,
    lenient: isOn(request, "lenient"),
    withRulings: isOn(request, "rulings"),
    limits: { ...LIMITS, milliseconds },
    advice: { rulings: "ask for the rulings to count (rulings=true)" },
  }).catch((error) => {
    throw error instanceof InputError && error.code === "too-large" ? overLimit(error) : error;
  });
  if (!prefers(request, "text/csv", "application/json")) return json(book, 200, { Vary: "Accept" });
  return ok(gradebookCsv(book), { "Content-Type": "text/csv; charset=utf-8", Vary: "Accept" });
};

async function sentIn(request: HttpRequest): Promise<{ tests: Files; work: Files; format?: string }> {
  const suite = request.query.get("suite");
  const { files, format, inJson } = await filesOf(request, ...(suite ? ["class"] : ["tests", "class"]));
  const sent = inJson ? files.map(fromJson) : files;
  if (!suite) return { tests: sent[0], work: sent[1], format };
  if (format && formatNamed(format) !== formatNamed(suite))
    throw badRequest("format and suite name different problems");
  const generated = suiteInputs(suite, { seed: numberOf(request, "seed") });
  const tests = generated.map(({ name, input }) => ({ name: `${name}.in`, content: input }));
  return { tests, work: sent[0], format: suite };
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
