// The built functions, against the embedded S3 server and the local gateway.
import { once } from "node:events";
import { Agent, type IncomingMessage, request } from "node:http";
import { text } from "node:stream/consumers";
import { s3Event } from "../infra/local/aws-events.js";
import { getObject, putObject } from "../infra/local/objects.js";
import { startS3 } from "../infra/local/s3-server.js";
import { startStack } from "../infra/local/stack.js";
import { functionNamed } from "../infra/local/template.js";
import { BUCKET } from "../infra/root.js";
import { range } from "../lib/engine/numbers.js";
import { formats, solve } from "../lib/index.js";
import { packed } from "./inputs.js";
import { invoke } from "./lambda.js";
import type { Bench } from "./measure.js";

const UPLOADS = 1000;
const CONNECTIONS = 32;
const LOAD_SECONDS = 5;
const [{ sample }] = formats;

export async function serving(bench: Bench): Promise<void> {
  const s3 = await startS3({ port: 0 });
  await manyUploads(bench, s3.url).finally(s3.close);
  const stack = await startStack();
  await httpLoad(bench, stack.apiUrl).finally(stack.close);
}

async function manyUploads({ table }: Bench, s3Url: string): Promise<void> {
  async function timeToAnswer(files: [name: string, content: Buffer<ArrayBuffer>][]): Promise<number> {
    for (const [name, content] of files) await putObject(s3Url, `input/${name}`, content);
    const Records = files.flatMap(([name]) => s3Event({ bucket: BUCKET, key: `input/${name}` }).Records);
    const { seconds } = await invoke(functionNamed("UploadFunction"), s3Url, { Records });
    for (const [name] of files) {
      const report = await getObject(s3Url, `output/${name}.report.json`);
      if (JSON.parse(report ?? "{}").status !== "solved") throw new Error(`${name} is not solved`);
    }
    return 1000 * seconds;
  }
  const files = range(1, UPLOADS).map((n): [string, Buffer<ArrayBuffer>] => [`${n}.in`, Buffer.from(sample)]);
  const [apart, together] = [await timeToAnswer(files), await timeToAnswer([["all.zip", packed(files)]])];
  table.ratio(`${UPLOADS} inputs in one zip`, together, "as uploads", apart);
}

async function httpLoad({ table }: Bench, apiUrl: string): Promise<void> {
  const { output } = solve(sample);
  const agent = new Agent({ keepAlive: true });
  const times: number[] = [];
  const end = performance.now() + LOAD_SECONDS * 1000;
  async function connection(): Promise<void> {
    for (let start = performance.now(); start < end; start = performance.now()) {
      const [response] = await once(request(`${apiUrl}/solve`, { method: "POST", agent }).end(sample), "response");
      if ((await text(response as IncomingMessage)) !== output) throw new Error("POST /solve gave a wrong output");
      times.push(performance.now() - start);
    }
  }
  await Promise.all(range(1, CONNECTIONS).map(connection)).finally(() => agent.destroy());
  const p99 = times.sort((a, b) => a - b)[Math.floor(times.length * 0.99)];
  const rate = `${Math.round(times.length / LOAD_SECONDS)} a second`;
  table.row(`POST /solve, ${CONNECTIONS} connections`, rate, `99% within ${p99.toFixed(0)} ms`);
}
