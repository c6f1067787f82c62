import { fileError, InputError } from "../input/diagnostics.js";
import type { StreamSource } from "../input/source.js";
import type { FormatName } from "../problems/formats.js";
import { isZipName } from "../sets/names.js";
import { solveChunks } from "../solve/solve.js";
import { Solver } from "../solve/solver.js";
import type { Bucket, OpenObject } from "./bucket.js";
import { formatOfKey, hasRoomForReport, isInputKey, outputKeyOf, zipKeyOf } from "./keys.js";
import { checkAnswer, inTime, type Limits } from "./limits.js";
import { type Report, type Result, writeReport } from "./report.js";
import { ScratchFile } from "./scratch-file.js";

/** A report, or why there is none to write. */
export type ObjectOutcome = Report | { status: "not-an-input" | "key-too-long" | "gone" };

const MAX_ROUNDS = 5;

/**
 * Brings an input's output file and report up to date. Events come late, twice and in any order, so this never
 * trusts one and never skips work: it answers what is there now, then looks again. Whichever worker writes last
 * either wrote the newest input's result or sees that the input changed, and so the newest upload wins.
 */
export async function answerObject(bucket: Bucket, key: string, limits: Limits): Promise<ObjectOutcome> {
  if (!isInputKey(key)) return { status: "not-an-input" };
  if (!hasRoomForReport(key)) return { status: "key-too-long" };

  for (let round = 0; round < MAX_ROUNDS; round++) {
    const input = await bucket.open(key);
    if (!input) return { status: "gone" };
    const report = await writeOutput(bucket, key, input, limits).finally(input.close);
    // A name that ends in .zip may hold a zip at one time and plain text at another.
    for (const old of isZipName(key) ? [outputKeyOf(key), zipKeyOf(key)] : [outputKeyOf(key)]) {
      if (report.status === "rejected" || report.output.key !== old) await bucket.remove(old);
    }
    await writeReport(bucket, report);
    if ((await bucket.etagOf(key)) === input.etag) return report;
  }
  throw new Error(`the input changed ${MAX_ROUNDS} times while it was being answered`);
}

/** The answer waits on disk until it is whole, as an object's metadata goes before its bytes. */
async function writeOutput(bucket: Bucket, key: string, object: OpenObject, limits: Limits): Promise<Report> {
  const input = { key, etag: object.etag, bytes: object.bytes };
  using answer = new ScratchFile();
  const result = await solveObject(object, key, answer, limits);
  if (result.status === "rejected") return { version: 1, ...result, input };

  const outputKey = result.files ? zipKeyOf(key) : outputKeyOf(key);
  const type = result.files ? "application/zip" : "text/plain; charset=utf-8";
  const etag = await bucket.write(outputKey, answer.blocks(), type, { warnings: `${result.warningCount}` });
  return { version: 1, ...result, input, output: { key: outputKey, etag, bytes: answer.size } };
}

async function solveObject(object: OpenObject, key: string, answer: ScratchFile, limits: Limits): Promise<Result> {
  const format = formatOfKey(key);
  if (!isZipName(key) || object.bytes > limits.maxBytes) return solveFile(object, format, answer, limits);

  // A zip's list of files is at its end, so the object is first copied to disk.
  using copy = new ScratchFile();
  for await (const chunk of object.body) copy.append(chunk);
  const { isZip, solveZip } = await import("./answer-zip.js");
  if (isZip(copy.read(0, 4))) return await solveZip(copy, format, answer, limits);
  return await solveFile({ bytes: copy.size, body: inTime(copy.blocks(), limits) }, format, answer, limits);
}

async function solveFile(
  { bytes, body }: { bytes: number; body: StreamSource },
  named: FormatName | undefined,
  answer: ScratchFile,
  limits: Limits,
): Promise<Result> {
  const { maxBytes } = limits;
  const solver = new Solver({ format: named });
  try {
    if (bytes > maxBytes) throw fileError("too-large", `the file has ${bytes} bytes; the limit is ${maxBytes}`);
    for await (const piece of solveChunks(solver, body)) {
      checkAnswer(answer.size + piece.length, limits);
      answer.append(piece);
    }
    return { status: "solved", ...solver.summary };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const format = solver.format?.name ?? null;
    return { status: "rejected", format, cases: 0, error: error.toJSON(), ...solver.warnings };
  }
}
