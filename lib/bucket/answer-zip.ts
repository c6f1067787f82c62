// Answers an object whose name ends in .zip. Only such an object loads this file and the zip libraries.
import { mkdtemp, open, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileError, InputError } from "../input/diagnostics.js";
import { quote } from "../input/text.js";
import { type FileReport, solveInput, withSkipped } from "../sets/answers.js";
import { readSet, type SetInput } from "../sets/set.js";
import { Allowance, isZip, openZip, type ZipBytes } from "../sets/zip.js";
import { inFile } from "../sets/zip-file.js";
import { zipOf } from "../sets/zip-writer.js";
import { BLOCK, type ReadOptions, Solver } from "../solve/solver.js";
import type { Bucket, OpenObject } from "./bucket.js";
import { formatOfKey, zipKeyOf } from "./keys.js";
import type { ObjectFacts, Report } from "./report.js";

/** An answer up to this size is held until its input proves good. A longer one is worked out a second time. */
const HELD_BYTES = 8 * 2 ** 20;
/** So many warnings are listed for a whole set. Each file still has its count. */
const LISTED_WARNINGS = 2000;

/** A zip's list of files is at its end, so the object is first copied to disk. One that is no zip goes to `asPlain`. */
export async function answerZip(
  bucket: Bucket,
  input: ObjectFacts,
  object: OpenObject,
  maxBytes: number,
  asPlain: (chunks: Iterable<Uint8Array>) => Promise<Report>,
): Promise<Report> {
  const folder = await mkdtemp(join(tmpdir(), "bingo-judge-"));
  const file = await open(join(folder, "zip"), "w+");
  // Lambda keeps its disk after a timeout, so where the system allows, the file loses its name at once.
  await rm(folder, { recursive: true }).catch(() => {});
  try {
    for await (const chunk of object.body) await file.writeFile(chunk);
    const bytes = inFile(file.fd);
    return await (isZip(bytes.read(0, 4))
      ? answerSet(bucket, input, bytes, new Allowance(maxBytes))
      : asPlain(blocksOf(bytes)));
  } finally {
    await file.close();
    await rm(folder, { recursive: true, force: true });
  }
}

function* blocksOf(bytes: ZipBytes): Generator<Uint8Array> {
  for (let at = 0; at < bytes.size; at += BLOCK) yield bytes.read(at, BLOCK);
}

async function answerSet(bucket: Bucket, input: ObjectFacts, bytes: ZipBytes, allowance: Allowance): Promise<Report> {
  const options = { format: formatOfKey(input.key) };
  const reports: FileReport[] = [];
  let listed = 0;

  function* answers(inputs: SetInput[]): Generator<{ name: string; chunks: Iterable<Uint8Array> }> {
    for (const test of inputs) {
      const held: Uint8Array[] = [];
      let length = 0;
      const report = solveInput(test, options, (piece) => {
        length += piece.length;
        if (length <= HELD_BYTES) held.push(piece.slice());
      });
      if (allowance.isSpent) throw allowance.excess;
      reports.push({ ...report, warnings: report.warnings.slice(0, Math.max(LISTED_WARNINGS - listed, 0)) });
      listed += report.warnings.length;
      if (report.status === "solved")
        yield { name: test.answerName, chunks: length <= HELD_BYTES ? held : again(test, options) };
    }
    if (!reports.some(({ status }) => status === "solved")) throw nothingSolved(reports);
  }

  let files: FileReport[] = [];
  const summary = () => {
    const formats = [...new Set(files.flatMap(({ format }) => format ?? []))];
    const warningCount = files.reduce((sum, file) => sum + file.warningCount, 0);
    return { format: formats.length === 1 ? formats[0] : null, warnings: [], warningCount, input, files };
  };
  try {
    const set = readSet(await openZip(bytes, allowance));
    if (set.inputs.reduce((sum, { bytes = 0 }) => sum + bytes, 0) > allowance.bytes) throw allowance.excess;
    const key = zipKeyOf(input.key);
    const stored = await bucket.write(key, zipOf(answers(set.inputs)), "application/zip").finally(() => {
      if (!allowance.isSpent) files = withSkipped(reports, set);
    });
    const status = reports.every((report) => report.status === "solved") ? "solved" : "partial";
    return {
      version: 1,
      status,
      cases: reports.reduce((sum, { cases }) => sum + cases, 0),
      ...summary(),
      output: { key, ...stored },
    };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { version: 1, status: "rejected", cases: 0, error: error.toJSON(), ...summary() };
  }
}

function* again(test: SetInput, options: ReadOptions): Generator<Uint8Array> {
  for (const piece of new Solver(options).read(test.content)) yield piece.slice();
}

function nothingSolved([first]: FileReport[]): InputError {
  if (!first?.error) return fileError("unknown-format", "the zip holds no input");
  return new InputError({
    ...first.error,
    message: `no input of the zip is solved; ${quote(first.name)}: ${first.error.message}`,
  });
}
