// One invocation. As with sam local invoke, the result goes to standard output and the logs to standard error.
import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import { text } from "node:stream/consumers";
import { parseArgs } from "node:util";
import { safeLines } from "../../cli/terminal.js";
import { INPUT, OUTPUT } from "../../lib/bucket/keys.js";
import { inProject, LOOPBACK, runScript, SAMPLES, userPath } from "../root.js";
import { isPortTaken, portNumber } from "./listen.js";
import { LocalFunction } from "./local-function.js";
import { getObject, putObject } from "./objects.js";
import { startS3 } from "./s3-server.js";
import { functionNamed } from "./template.js";

const USAGE = "usage: npm run invoke -- FUNCTION --event FILE [--put FILE]... [--s3-port 4568] [--data DIR]";

async function readEvent(path: string): Promise<unknown> {
  const json = path === "-" ? await text(process.stdin) : await readFile(userPath(path), "utf8");
  try {
    return JSON.parse(json);
  } catch (error) {
    throw new Error(`${path} is not JSON: ${(error as Error).message}`);
  }
}

runScript(async () => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      event: { type: "string", short: "e" },
      put: { type: "string", multiple: true },
      "s3-port": { type: "string" },
      data: { type: "string" },
    },
  });
  if (positionals.length !== 1 || values.event === undefined) throw new Error(USAGE);
  const spec = functionNamed(positionals[0]);
  const event = await readEvent(values.event);

  // If npm start holds the port, its bucket is used. Otherwise one is started here, with the samples in it.
  const port = portNumber("s3-port", values["s3-port"] ?? "4568");
  const written: string[] = [];
  const data = values.data && userPath(values.data);
  const own = await startS3({ port, data, onCreated: ({ key }) => written.push(key) }).catch((error) => {
    if (!isPortTaken(error)) throw error;
  });
  const s3Url = own?.url ?? `http://${LOOPBACK}:${port}`;
  const local = new LocalFunction(
    spec,
    { AWS_ENDPOINT_URL_S3: s3Url, POWERTOOLS_METRICS_DISABLED: "true" },
    console.error,
  );

  try {
    for (const path of [...(own && !data ? SAMPLES.map(inProject) : []), ...(values.put ?? []).map(userPath)]) {
      await putObject(s3Url, INPUT + basename(path), await readFile(path));
    }
    const { result, code } = await local.invoke(event).then(
      (result) => ({ result, code: 0 }),
      (error: Error) => ({ result: { errorType: error.name, errorMessage: error.message }, code: 1 }),
    );
    for (const key of written.filter((name) => name.startsWith(OUTPUT))) {
      process.stderr.write(safeLines(`== ${key}\n${await getObject(s3Url, key)}`));
    }
    console.log(JSON.stringify(result ?? null));
    return code;
  } finally {
    await Promise.all([local.close(), own?.close()]);
  }
});
