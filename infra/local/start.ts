import { once } from "node:events";
import { parseArgs } from "node:util";
import { BUCKET, runScript, userPath } from "../root.js";
import { isPortTaken, portNumber } from "./listen.js";
import { startStack } from "./stack.js";

runScript(async () => {
  const text = { type: "string" } as const;
  const { values } = parseArgs({ options: { port: text, "s3-port": text, data: text, bridge: text } });
  const { apiUrl, s3Url, close } = await startStack({
    port: portNumber("port", values.port ?? "3000"),
    s3Port: portNumber("s3-port", values["s3-port"] ?? "4568"),
    data: values.data && userPath(values.data),
    bridge: values.bridge,
    log: console.log,
  }).catch((error) => {
    throw isPortTaken(error)
      ? new Error(`port ${error.port} is in use; choose another with --port or --s3-port`)
      : error;
  });

  console.log(`bingo-judge is running. Ctrl-C stops it.
  Page and API  ${apiUrl}
  S3            ${s3Url}, bucket ${BUCKET} (${values.data ? `kept in ${values.data}` : "emptied on exit; --data DIR keeps it"})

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

  // npm passes a Ctrl-C on, so the signal comes twice; the second must not cut the clean-up short.
  const signals = ["SIGINT", "SIGTERM"];
  for (const signal of signals) process.on(signal, () => {});
  await Promise.race(signals.map((signal) => once(process, signal)));
  await close();
  return 0;
});
