// Zips, by the command and in the bucket, and the objects that take the functions longest.
import { createHash } from "node:crypto";
import { createReadStream, createWriteStream, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { createInflateRaw } from "node:zlib";
import { ZipFile } from "yazl";
import { getObject } from "../infra/local/objects.js";
import { startS3 } from "../infra/local/s3-server.js";
import { functionNamed } from "../infra/local/template.js";
import { BUCKET } from "../infra/root.js";
import { range } from "../lib/engine/numbers.js";
import { chunksOf } from "../lib/input/source.js";
import { readZip } from "../lib/sets/zip.js";
import { zipOf } from "../lib/sets/zip-writer.js";
import { BLOCK } from "../lib/solve/solver.js";
import { type Input, TARGETS, type Timed, writeInput } from "./inputs.js";
import { alternate, CLI, NODE, timeOf } from "./measure.js";
import { answerLarge, expectSolved, putFile, runUploadFunction } from "./service.js";
import type { Bench } from "./solving.js";

const TARGET = 1.3;
const BASELINE = "plain solve and node:zlib";

/** A zip of the one file a.in, packed as most programs do. */
async function zipped({ path }: Input): Promise<string> {
  const zip = new ZipFile();
  zip.addFile(path, "a.in");
  zip.end();
  await pipeline(zip.outputStream, createWriteStream(`${path}.zip`));
  return `${path}.zip`;
}

/** How long node:zlib takes to inflate the first file of a zip that is in memory, and to throw the bytes away. */
async function inflateTime(zip: Buffer): Promise<number> {
  const headerBytes = 30 + zip.readUInt16LE(26) + zip.readUInt16LE(28);
  const start = performance.now();
  for await (const _ of createInflateRaw({ chunkSize: 4 * BLOCK }).end(zip.subarray(headerBytes)));
  return performance.now() - start;
}

async function expectAnswer(chunks: Iterable<Uint8Array> | AsyncIterable<Uint8Array>, input: Input): Promise<void> {
  const hash = createHash("sha256");
  for await (const chunk of chunks) hash.update(chunk);
  if (hash.digest("hex") !== input.digest) throw new Error(`wrong output for the zip of ${input.path}`);
}

export async function zipSpeed({ table, folder, runs, material }: Bench): Promise<void> {
  const s3 = await startS3({ port: 0 });
  try {
    for (const format of Object.keys(TARGETS) as Timed[]) {
      const input = writeInput(folder, material(format));
      const zip = await zipped(input);
      const zipBytes = readFileSync(zip);
      await putFile(s3.url, "a.in", input.path);
      await putFile(s3.url, "a.zip", zip);

      const solve = (path: string, output: string) => () =>
        timeOf({ command: [NODE, CLI, "solve", path, "-o", join(folder, output)] });
      const answer = (name: string) => async () => (await runUploadFunction(s3.url, name)).milliseconds;
      const [inflating, plain, ofZip, plainInBucket, ofZipInBucket] = await alternate(runs, [
        () => inflateTime(zipBytes),
        solve(input.path, "a.out"),
        solve(zip, "answers"),
        answer("a.in"),
        answer("a.zip"),
      ]);
      await expectAnswer(createReadStream(join(folder, "answers", "a.out")), input);
      const stored = await fetch(`${s3.url}/${BUCKET}/output/a.zip`);
      const [{ content }] = await readZip(new Uint8Array(await stored.arrayBuffer()));
      await expectAnswer(chunksOf(content), input);

      table.ratio(`${format}, solve a zip`, ofZip, BASELINE, plain + inflating, TARGET);
      table.ratio(`${format}, a zip in the bucket`, ofZipInBucket, BASELINE, plainInBucket + inflating, TARGET);
      for (const path of [input.path, zip]) rmSync(path);
    }
  } finally {
    await s3.close();
  }
}

export async function largeZip({ table, folder, megabytes, material }: Bench): Promise<void> {
  const { body, cases } = material("patterns");
  const path = join(folder, "large.zip");
  // One input holds half of the bytes.
  const files = [5, 1, 1, 1, 1, 1].map((times, i) => ({
    name: `${i}.in`,
    chunks: range(1, times).flatMap(() => body),
  }));
  await pipeline(zipOf(files), createWriteStream(path));
  const s3 = await startS3({ port: 0 });
  try {
    await answerLarge(table, `UploadFunction, a zip of ${10 * megabytes} MB of patterns`, s3.url, "large.zip", path);
    await expectSolved(s3.url, "large.zip", 10 * cases);
  } finally {
    rmSync(path);
    await s3.close();
  }
}

/** One `patterns` case each. The first has the longest answer for its size, and the second is the slowest to read. */
const HARD_CASES = {
  "all-FREE cards": `${"0 0 0 0 0\n".repeat(5)}0\n`,
  "a warning for each card": `${"1 2 3 4 5\n".repeat(11)}0\n`,
};

/** At the default of 100 MB, each object is as large as the default MaxObjectBytes allows. */
export async function hardObjects({ table, folder, megabytes }: Bench): Promise<void> {
  const { timeoutSeconds } = functionNamed("UploadFunction");
  const mebibytes = Math.ceil((1024 * megabytes) / 100);
  const path = join(folder, "hard");
  const s3 = await startS3({ port: 0 });
  try {
    for (const [kind, text] of Object.entries(HARD_CASES)) {
      const mebibyte = Buffer.from(text.repeat(Math.floor(2 ** 20 / text.length)));
      const chunks = range(1, mebibytes).map(() => mebibyte);
      for (const name of ["hard.in", "hard.zip"]) {
        await pipeline(name === "hard.in" ? chunks : zipOf([{ name: "a.in", chunks }]), createWriteStream(path));
        await putFile(s3.url, name, path);
        const seconds = (await runUploadFunction(s3.url, name)).milliseconds / 1000;
        const { status, error } = JSON.parse(`${await getObject(s3.url, `output/${name}.report.json`)}`);
        const work = `UploadFunction, ${name}, ${mebibytes} MiB with ${kind}`;
        table.row(
          work,
          error?.code ?? status,
          `${seconds.toFixed(0)} s`,
          `< ${timeoutSeconds} s`,
          seconds < timeoutSeconds,
        );
      }
    }
  } finally {
    rmSync(path, { force: true });
    await s3.close();
  }
}
