import { safeLines } from "../../cli/terminal.js";
import { OUTPUT } from "../../lib/bucket/keys.js";
import { LOOPBACK } from "../root.js";
import { isPortTaken } from "./listen.js";
import { addSamples, getObject, keysWrittenSince } from "./objects.js";
import { type S3ServerOptions, startS3 } from "./s3-server.js";

/** Runs a job on the bucket of `npm start`, or on one started for it. The samples are added, but not to `data`. */
export async function withBucket<Result>(
  options: S3ServerOptions,
  job: (s3Url: string) => Promise<Result>,
): Promise<Result> {
  const own = await startS3(options).catch((error) => {
    if (!isPortTaken(error)) throw error;
  });
  try {
    const s3Url = own?.url ?? `http://${LOOPBACK}:${options.port}`;
    if (!options.data) await addSamples(s3Url);
    return await job(s3Url);
  } finally {
    await own?.close();
  }
}

/** Shows on standard error what has been written under output/ since a time. */
export async function showOutputs(s3Url: string, since: number): Promise<void> {
  for (const key of await keysWrittenSince(s3Url, since)) {
    if (!key.startsWith(OUTPUT)) continue;
    const content = /\.zip$/i.test(key) ? "(a zip)\n" : await getObject(s3Url, key);
    if (content !== undefined) process.stderr.write(safeLines(`== ${key}\n${content}`));
  }
}
