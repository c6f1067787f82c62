// The routes that read or write zips. Only they load the libraries for it.
import { buffer } from "node:stream/consumers";
import { InputError } from "../input/diagnostics.js";
import { decode } from "../input/text.js";
import { generate } from "../judge/generate.js";
import { markClass } from "../sets/gradebook.js";
import { gradebookCsv } from "../sets/summary.js";
import { zipOf } from "../sets/zip-writer.js";
import { badRequest, HttpError } from "./errors.js";
import { type HttpRequest, type HttpResponse, json, text } from "./message.js";
import { filesOf, prefers } from "./request.js";

/** The gateway allows 30 s. The time is looked at before each file, and no one student takes long. */
const LIMITS = { unpacked: 256 * 2 ** 20, testBytes: 4 * 2 ** 20, marks: 60_000, milliseconds: 15_000 };

export async function postMark(request: HttpRequest): Promise<HttpResponse> {
  const { files, format, inJson } = await filesOf(request, "tests", "class");
  const [tests, group] = files.map((file) =>
    inJson && /^UEs[\w+/=\s]*$/.test(decode(file)) ? Buffer.from(decode(file), "base64") : file,
  );
  const book = await markClass(tests, group, { format, limits: LIMITS }).catch((error) => {
    if (!(error instanceof InputError && error.code === "too-large")) throw error;
    throw new HttpError(413, "too-large", `${error.message}; the command bingo-judge mark has no such limit`);
  });
  if (book.students.length === 0) throw badRequest("no student's work was found in the class's zip");
  if (!prefers(request, "text/csv", "application/json")) return json(book, 200, { Vary: "Accept" });
  return text(gradebookCsv(book), { "Content-Type": "text/csv; charset=utf-8", Vary: "Accept" });
}

export async function suiteZip(format: string, seed?: number): Promise<Uint8Array> {
  const files = generate(format, { seed }).flatMap(({ name, input, output }) => [
    { name: `${name}.in`, chunks: [Buffer.from(input)] },
    { name: `${name}.out`, chunks: [Buffer.from(output)] },
  ]);
  return buffer(zipOf(files));
}
