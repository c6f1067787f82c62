import { randomUUID } from "node:crypto";
import { statSync } from "node:fs";
import { open } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Bucket } from "../../lib/bucket/bucket.js";
import { INPUT, keyFault, OUTPUT, outputKeyOf, zipKeyOf } from "../../lib/bucket/keys.js";
import { type Report, readReport } from "../../lib/bucket/report.js";
import { s3Bucket, s3Client } from "../../lib/bucket/s3.js";
import { escapeControls } from "../../lib/input/text.js";
import { readSet } from "../../lib/sets/set.js";
import { EXIT, type RunCommand } from "../command.js";
import { printDiagnostic, printWarning, printWarnings } from "../diagnostics.js";
import { isSet } from "../files.js";
import type { Flags } from "../options.js";
import { among, protectRead, protectWork } from "../overwriting.js";
import { setAside, withPendingFile } from "../pending-file.js";
import { Progress } from "../progress.js";
import { filesIn, printFileReport, printSkipped } from "../sets.js";
import { print, printJson, tell } from "../terminal.js";

interface Job {
  file: string;
  key: string;
  savedAs: string;
  /** At that path lies the set's own answer, which may be somebody's work. */
  isOwnAnswer: boolean;
}

interface Answered {
  report: Report;
  savedAs?: string;
  /** Where an earlier run's output went, if the input is now rejected. */
  setAside?: string;
}

export const run: RunCommand = async (paths, flags) => {
  const { bucket: name, timeout: seconds = 300, jobs: atOnce = 8 } = flags;
  if (!name) throw new Error("submit needs --bucket B");
  const jobs = planJobs(paths, flags);

  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= "true";
  // --jobs is the only bound on connections.
  const endpoint = process.env.AWS_ENDPOINT_URL_S3 || process.env.AWS_ENDPOINT_URL;
  const client = s3Client({ endpoint, maxSockets: Number.POSITIVE_INFINITY });
  const progress = new Progress("files");
  const results = await progress.map(jobs, atOnce, async (job) => {
    const { file, key } = job;
    const deadline = AbortSignal.timeout(Math.min(seconds * 1000, 2 ** 31 - 1));
    try {
      const result = await submit(s3Bucket(client, name, deadline), job).finally(() => progress.clear());
      show(file, result, flags.json);
      return { file, key, ...result };
    } catch (error) {
      const failure = deadline.aborted ? `no result after ${seconds} s for s3://${name}/${key}` : `${error}`;
      tell([`${file}: error: ${failure.replace(/^Error: /, "")}`]);
      return { file, key, failure };
    }
  });
  client.destroy();

  if (flags.json) printJson(results);
  if (results.some((result) => "failure" in result)) return EXIT.failed;
  return results.every((result) => "report" in result && result.report.status === "solved") ? EXIT.done : EXIT.wrong;
};

/** A file or a zip keeps its name in the bucket, and a folder its name and the inputs below it. */
function planJobs(paths: string[], { format, prefix = randomUUID(), out = "output", force }: Flags): Job[] {
  const folder = [format, ...prefix.split("/")].flatMap((part) => (part ? `${part}/` : [])).join("");
  const byKey = new Map<string, Omit<Job, "isOwnAnswer">>();
  const answers: string[] = [];
  const add = (file: string, name: string): void => {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (stats?.isDirectory()) {
      const { inputs, skipped } = readSet(filesIn(file, { without: out, followLinks: true }));
      printSkipped(file, skipped);
      answers.push(...skipped.map((other) => join(file, other.name)));
      for (const input of inputs) add(join(file, input.name), `${name}/${input.name}`);
      return;
    }
    if (!stats?.isFile()) throw new Error(`cannot read ${file}: no such file or folder`);
    const key = INPUT + folder + name;
    const fault = byKey.has(key) ? `${byKey.get(key)?.file} has the same name` : keyFault(key);
    if (fault) throw new Error(`cannot submit ${file}: ${fault}`);
    const savedAs = join(out, (isSet(file) ? zipKeyOf : outputKeyOf)(key).slice((OUTPUT + folder).length));
    byKey.set(key, { file, key, savedAs });
    // A shell makes lone files of cases/*.in, but their answers still lie beside them.
    answers.push(join(dirname(file), basename(savedAs)));
  };
  for (const path of paths) add(path, basename(resolve(path)));
  if (byKey.size === 0) throw new Error("there are no files to submit");

  const jobs = [...byKey.values()];
  const [files, targets] = [jobs.map(({ file }) => file), jobs.map(({ savedAs }) => savedAs)];
  protectRead(targets, files);
  const own = among(targets, force ? [] : answers);
  return jobs.map((job) => ({ ...job, isOwnAnswer: own.has(job.savedAs) }));
}

async function submit(bucket: Bucket, job: Job): Promise<Answered> {
  const input = await open(job.file);
  const etag = await bucket.write(job.key, input.createReadStream(), "application/octet-stream");

  // A report or an output may still be that of an earlier upload under this key; the ETags tell.
  for (let pause = 50; ; pause = Math.min(pause * 1.5, 2000)) {
    await sleep(pause);
    const report = await readReport(bucket, job.key);
    if (report?.input.etag !== etag) continue;
    if (report.status === "rejected") return { report, setAside: job.isOwnAnswer ? undefined : setAside(job.savedAs) };
    if (await download(bucket, report.output, job)) return { report, savedAs: job.savedAs };
  }
}

async function download(bucket: Bucket, { key, etag }: { key: string; etag: string }, job: Job): Promise<boolean> {
  const output = await bucket.open(key);
  try {
    if (output?.etag !== etag) return false;
    await withPendingFile(job.savedAs, async (file) => {
      for await (const chunk of output.body) file.write(chunk);
      if (job.isOwnAnswer) protectWork(job.savedAs, file.chunks());
      file.commit();
    });
    return true;
  } finally {
    output?.close();
  }
}

function show(file: string, result: Answered, json?: boolean): void {
  const { report } = result;
  const inner = report.files ?? [];
  const skipped = inner.flatMap(({ name, reason }) => (reason ? [{ name, reason }] : []));
  if (!report.files) printWarnings(file, report);
  printSkipped(file, skipped);
  for (const one of inner) printFileReport(join(file, one.name), one);
  if (inner.some(({ garbled }) => garbled))
    printWarning(file, "some names are not UTF-8, and were read as CP437; to keep them, submit the unpacked folder");
  if (report.status === "rejected") printDiagnostic(file, "error", report.error);
  if (!json) print(`${escapeControls(`${file}: ${fateOf(result)}`)}\n`);
}

function fateOf({ report, savedAs, setAside }: Answered): string {
  if (report.status === "solved") return `saved ${savedAs}`;
  if (report.status === "partial") return `saved ${savedAs}, without the rejected inputs`;
  return setAside ? `rejected; its earlier output is now ${setAside}` : "rejected";
}
