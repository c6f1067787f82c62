import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { parseArgs } from "node:util";
import { BUCKET, runScript, S3_PORT, userPath } from "../root.js";
import { type Bridge, bridgeAt, bridgeIfNeeded } from "./bridge.js";
import { isPortTaken, portNumber } from "./listen.js";
import { addSamples } from "./objects.js";
import { startStack } from "./stack.js";

/** Only someone who may run `sam local` gets the bucket opened to containers unasked. */
const mayUseSam = (): boolean =>
  Boolean(process.env.DOCKER_HOST) ||
  (process.env.PATH ?? "")
    .split(delimiter)
    .some((folder) => ["sam", "sam.cmd"].some((n) => existsSync(join(folder, n))));

runScript(async () => {
  const text = { type: "string" } as const;
  const { values } = parseArgs({ options: { port: text, "s3-port": text, data: text, bridge: text } });
  // A closed terminal takes standard output with it.
  process.stdout.on("error", () => {});
  const { apiUrl, s3Url, close } = await startStack({
    port: portNumber("port", values.port ?? "3000"),
    s3Port: portNumber("s3-port", values["s3-port"] ?? `${S3_PORT}`),
    data: values.data && userPath(values.data),
    log: console.log,
  }).catch((error) => {
    throw isPortTaken(error)
      ? new Error(`port ${error.port} is in use; choose another with --port or --s3-port`)
      : error;
  });

  let bridge: Bridge | undefined;
  try {
    if (values.bridge !== "none" && (values.bridge || mayUseSam())) {
      const port = Number(new URL(s3Url).port);
      bridge = await (values.bridge ? bridgeAt(values.bridge, port) : bridgeIfNeeded(port));
      // The sample events name these.
      if (!values.data) await addSamples(s3Url);
    }
    printGuide(apiUrl, s3Url, values.data, bridge);

    // npm passes a Ctrl-C on, so the signal comes twice; the second must not cut the clean-up short.
    const signals = ["SIGINT", "SIGTERM", "SIGHUP"];
    for (const signal of signals) process.on(signal, () => {});
    await Promise.race(signals.map((signal) => once(process, signal)));
    return 0;
  } finally {
    bridge?.close();
    await close();
  }
});

function printGuide(apiUrl: string, s3Url: string, data?: string, bridge?: Bridge): void {
  console.log(`bingo-judge is running. Ctrl-C stops it.
  Page and API  ${apiUrl}
  S3            ${s3Url}, bucket ${BUCKET} (${data ? `kept in ${data}` : "emptied on exit; --data DIR keeps it"})
${bridge ? `  For sam local the bucket is also open to containers, at ${bridge.address}; --bridge none closes that.\n` : ""}
Over HTTP:
  curl --data-binary @examples/traditional.in ${apiUrl}/solve
  curl -T examples/players.in ${apiUrl}/files/week1/a.in

Through the bucket:
  curl -T examples/patterns.in ${s3Url}/${BUCKET}/input/b.in
  curl ${s3Url}/${BUCKET}/output/b.out

With the AWS CLI, or bingo-judge submit:
  export AWS_ACCESS_KEY_ID=S3RVER AWS_SECRET_ACCESS_KEY=S3RVER AWS_REGION=us-east-1 AWS_ENDPOINT_URL_S3=${s3Url}
  aws s3 cp examples/players.in s3://${BUCKET}/input/c.in
  npx bingo-judge submit examples/players.in --bucket ${BUCKET}
`);
}
