import { once } from "node:events";
import { isIP } from "node:net";
import { parseArgs } from "node:util";
import { BUCKET, runScript, S3_PORT, userPath } from "../root.js";
import { bridgeAt, bridgeIfNeeded, type CloseBridge } from "./bridge.js";
import { isPortTaken, portNumber } from "./listen.js";
import { addSamples } from "./objects.js";
import { startStack } from "./stack.js";

runScript(async () => {
  const text = { type: "string" } as const;
  const options = { port: text, "s3-port": text, data: text, bridge: { ...text, default: "none" } };
  const { values } = parseArgs({ options });
  if (!["none", "auto"].includes(values.bridge) && !isIP(values.bridge))
    throw new Error("--bridge takes auto, none or an address of this machine");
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

  let closeBridge: CloseBridge | undefined;
  try {
    if (values.bridge !== "none") {
      const port = Number(new URL(s3Url).port);
      closeBridge = await (values.bridge === "auto" ? bridgeIfNeeded(port) : bridgeAt(values.bridge, port));
      if (!closeBridge) console.error("Found no Docker bridge to open the bucket on. Docker Desktop needs none.");
      // The sample events name these.
      if (!values.data) await addSamples(s3Url);
    }
    printGuide(apiUrl, s3Url, values.data);

    // npm passes a Ctrl-C on, so the signal comes twice; the second must not cut the clean-up short.
    const signals = ["SIGINT", "SIGTERM", "SIGHUP"];
    for (const signal of signals) process.on(signal, () => {});
    await Promise.race(signals.map((signal) => once(process, signal)));
    return 0;
  } finally {
    closeBridge?.();
    await close();
  }
});

function printGuide(apiUrl: string, s3Url: string, data?: string): void {
  console.log(`bingo-judge is running. Ctrl-C stops it.
  Page and API  ${apiUrl}
  S3            ${s3Url}, bucket ${BUCKET} (${data ? `kept in ${data}` : "emptied on exit; --data DIR keeps it"})

Over HTTP:
  curl --data-binary @examples/traditional.in ${apiUrl}/solve
  curl -T examples/players.in ${apiUrl}/files/week1/a.in

Through the bucket (docs/bucket.md shows how to wait for a result with the AWS CLI):
  export AWS_ACCESS_KEY_ID=S3RVER AWS_SECRET_ACCESS_KEY=S3RVER AWS_REGION=us-east-1 AWS_ENDPOINT_URL_S3=${s3Url}
  npx bingo-judge submit examples/players.in --bucket ${BUCKET}
`);
}
