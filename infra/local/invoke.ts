// One invocation. As with sam local invoke, the result goes to standard output and the logs to standard error.
import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import { text } from "node:stream/consumers";
import { parseArgs } from "node:util";
import { INPUT } from "../../lib/bucket/keys.js";
import { runScript, S3_PORT, userPath } from "../root.js";
import { portNumber } from "./listen.js";
import { LocalFunction } from "./local-function.js";
import { putObject } from "./objects.js";
import { withBucket } from "./script-bucket.js";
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
      "s3-port": { type: "string", default: `${S3_PORT}` },
      data: { type: "string" },
    },
  });
  if (positionals.length !== 1 || values.event === undefined) throw new Error(USAGE);
  const spec = functionNamed(positionals[0]);
  const event = await readEvent(values.event);

  const port = portNumber("s3-port", values["s3-port"]);
  return withBucket({ port, data: values.data && userPath(values.data) }, async (s3Url) => {
    for (const path of (values.put ?? []).map(userPath))
      await putObject(s3Url, INPUT + basename(path), await readFile(path));
    const environment = { AWS_ENDPOINT_URL_S3: s3Url, POWERTOOLS_METRICS_DISABLED: "true" };
    const local = new LocalFunction(spec, environment, console.error);
    try {
      console.log(JSON.stringify((await local.invoke(event)) ?? null));
      return 0;
    } catch (error) {
      console.log(JSON.stringify({ errorType: (error as Error).name, errorMessage: (error as Error).message }));
      return 1;
    } finally {
      await local.close();
    }
  });
});
