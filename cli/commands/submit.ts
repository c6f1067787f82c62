import { randomUUID } from "node:crypto";
import { createReadStream, mkdirSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import pMap from "p-map";
import type { Bucket } from "../../lib/bucket/bucket.js";
import { INPUT, keyFault, OUTPUT, outputKeyOf, zipKeyOf } from "../../lib/bucket/keys.js";
import { type Report, readReport } from "../../lib/bucket/report.js";
import { s3Bucket, s3Client } from "../../lib/bucket/s3.js";
import { escapeControls } from "../../lib/input/text.js";
import { formatNamed } from "../../lib/problems/formats.js";
import { readSet } from "../../lib/sets/set.js";
import { EXIT, type Run, wholeNumber } from "../command.js";
import { printDiagnostic, printWarning, printWarnings } from "../diagnostics.js";
import { isSet } from "../files.js";
import { PendingFile, setAside } from "../pending-file.js";
import { Progress } from "../progress.js";
import { filesIn, printRenamed, printSkipped } from "../sets.js";
import { print, printError, printJson } from "../terminal.js";

interface Job {
  file: string;
  bytes: number;
  key: string;
  savedAs: string;
}

interface Answered {
  report: Report;
  savedAs?: string;
  /** Where an earlier run's output went, if the input is now rejected. */
  setAside?: string;
}

type Result = { file: string; key: string } & (Answered | { failure: string });

export const run: Run = async (paths, flags) => {
  const { bucket: name } = flags;
  if (!name) throw new Error("submit needs --bucket B");
  const seconds = wholeNumber("timeout", flags.timeout, 1) ?? 300;
  const atOnce = wholeNumber("jobs", flags.jobs, 1) ?? 8;
  const format = flags.format === undefined ? undefined : formatNamed(flags.format).name;
  const folders = [format, ...(flags.prefix ?? randomUUID()).split("/")].filter(Boolean);
  const jobs = planJobs(paths, folders.map((folder) => `${folder}/`).join(""), flags.out ?? "output");

  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= "true";
  // --jobs is the only bound on connections.
  const endpoint = process.env.AWS_ENDPOINT_URL_S3 || process.env.AWS_ENDPOINT_URL;
  const client = s3Client({ endpoint, maxSockets: Number.POSITIVE_INFINITY });
  const progress = new Progress("files");
  const bytes = jobs.reduce((sum, job) => sum + job.bytes, 1);
  let [done, sent] = [0, 0];
  // Sending the bytes fills half of the bar, and the results the rest.
  const onSent = (count: number): void => {
    sent += count;
    progress.show(done, jobs.length, (Math.min(1, sent / bytes) + done / jobs.length) / 2);
  };
  const answer = async (job: Job): Promise<Result> => {
    const deadline = AbortSignal.timeout(Math.min(seconds * 1000, 2 ** 31 - 1));
    const outcome = await submit(s3Bucket(client, name, deadline), job, onSent).catch((error: Error) => ({
      failure: deadline.aborted
        ? `no result after ${seconds} s for s3://${name}/${job.key}`
        : `${error.name}: ${error.message}`,
    }));
    const result = { file: job.file, key: job.key, ...outcome };
    progress.clear();
    show(result, flags.json);
    if (++done < jobs.length) onSent(0);
    return result;
  };
  const results = await pMap(jobs, answer, { concurrency: atOnce });
  client.destroy();

  if (flags.json) printJson(results);
  if (results.some((result) => "failure" in result)) return EXIT.failed;
  return results.every((result) => "report" in result && result.report.status === "solved") ? EXIT.done : EXIT.wrong;
};

/** A file or a zip keeps its name in the bucket, and a folder its name and the inputs below it. */
function planJobs(paths: string[], prefix: string, out: string): Job[] {
  const jobs = new Map<string, Job>();
  const add = (file: string, name: string): void => {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (stats?.isDirectory()) {
      const { inputs, skipped } = readSet(filesIn(file, { without: out, followLinks: true }));
      printSkipped(file, skipped);
      for (const input of inputs) add(join(file, input.name), `${name}/${input.name}`);
      return;
    }
    if (!stats?.isFile()) throw new Error(`cannot read ${file}: no such file or folder`);
    const key = INPUT + prefix + name;
    const fault = jobs.has(key) ? `${jobs.get(key)?.file} has the same name` : keyFault(key);
    if (fault) throw new Error(`cannot submit ${file}: ${fault}`);
    jobs.set(key, {
      file,
      bytes: stats.size,
      key,
      savedAs: join(out, (isSet(file) ? zipKeyOf : outputKeyOf)(key).slice((OUTPUT + prefix).length)),
    });
  };
  for (const path of paths) add(path, basename(resolve(path)));
  if (jobs.size === 0) throw new Error("there are no files to submit");

  const sources = new Set([...jobs.values()].map(({ file }) => resolve(file)));
  const clash = [...jobs.values()].find(({ savedAs }) => sources.has(resolve(savedAs)));
  if (clash) throw new Error(`the output for ${clash.file} would overwrite ${clash.savedAs}, which is also submitted`);
  return [...jobs.values()];
}

async function submit(bucket: Bucket, job: Job, onSent: (bytes: number) => void): Promise<Answered> {
  async function* chunks(): AsyncGenerator<Uint8Array> {
    for await (const chunk of createReadStream(job.file)) {
      onSent(chunk.length);
      yield chunk;
    }
  }
  const etag = await bucket.write(job.key, chunks(), "application/octet-stream");

  // A report or an output may still be that of an earlier upload under this key; the ETags tell.
  for (let pause = 50; ; pause = Math.min(pause * 1.5, 2000)) {
    await sleep(pause);
    const report = await readReport(bucket, job.key);
    if (report?.input.etag !== etag) continue;
    if (report.status === "rejected") return { report, setAside: setAside(job.savedAs) };
    if (await download(bucket, report.output.key, report.output.etag, job.savedAs))
      return { report, savedAs: job.savedAs };
  }
}

async function download(bucket: Bucket, key: string, etag: string, path: string): Promise<boolean> {
  const output = await bucket.open(key);
  let file: PendingFile | undefined;
  try {
    if (output?.etag !== etag) return false;
    mkdirSync(dirname(path), { recursive: true });
    file = new PendingFile(path);
    for await (const chunk of output.body) file.write(chunk);
    await file.commit();
    return true;
  } finally {
    file?.close();
    output?.close();
  }
}

function show(result: Result, json?: boolean): void {
  if ("failure" in result) {
    printError(`${escapeControls(`${result.file}: error: ${result.failure}`)}\n`);
    return;
  }
  const { file, report } = result;
  if (!report.files) printWarnings(file, report);
  printSkipped(file, report.files?.flatMap(({ name, reason }) => (reason ? [{ name, reason }] : [])) ?? []);
  for (const inner of report.files ?? []) {
    printWarnings(join(file, inner.name), inner);
    printRenamed(join(file, inner.name), inner);
    if (inner.error) printDiagnostic(join(file, inner.name), "error", inner.error);
  }
  if (report.files?.some(({ garbled }) => garbled))
    printWarning(
      file,
      "some names are not UTF-8, and were read as CP437; to keep them, unpack it and submit the folder",
    );
  if (report.status === "rejected") printDiagnostic(file, "error", report.error);
  if (!json) print(`${escapeControls(`${file}: ${fateOf(result)}`)}\n`);
}

function fateOf({ report, savedAs, setAside }: Answered): string {
  if (report.status === "solved") return `saved ${savedAs}`;
  if (report.status === "partial") return `saved ${savedAs}, without the rejected inputs`;
  return setAside ? `rejected; its earlier output is now ${setAside}` : "rejected";
}
