import { safeLines } from "../../cli/terminal.js";
import { LOOPBACK } from "../root.js";
import { isPortTaken } from "./listen.js";
import { addSamples, getObject } from "./objects.js";
import { CONTROL, type S3ServerOptions, startS3 } from "./s3-server.js";

/**
 * Runs a job on the bucket of `npm start`, or on one started for it, and shows the outputs on standard error.
 * The samples are added, but not to `data`.
 */
export async function withBucket(options: S3ServerOptions, job: (s3Url: string) => Promise<number>): Promise<number> {
  const own = await startS3(options).catch((error) => {
    if (!isPortTaken(error)) throw error;
  });
  try {
    const s3Url = own?.url ?? `http://${LOOPBACK}:${options.port}`;
    if (!options.data) await addSamples(s3Url);
    const started = Date.now();
    const exitCode = await job(s3Url);
    const written = await fetch(`${s3Url}${CONTROL.outputsSince}?${started}`);
    for (const key of new Set<string>(await written.json())) {
      const content = /\.zip$/i.test(key) ? "(a zip)\n" : await getObject(s3Url, key);
      if (content !== undefined) process.stderr.write(safeLines(`== ${key}\n${content}`));
    }
    return exitCode;
  } finally {
    await own?.close();
  }
}
