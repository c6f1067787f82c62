// The built functions, against the embedded S3 server and the local gateway.
import { once } from "node:events";
import { createReadStream, readFileSync, rmSync, statSync } from "node:fs";
import { Agent, type IncomingMessage, request } from "node:http";
import { buffer, text } from "node:stream/consumers";
import { s3Event } from "../infra/local/aws-events.js";
import { LocalFunction } from "../infra/local/local-function.js";
import { getObject, putObject } from "../infra/local/objects.js";
import { startS3 } from "../infra/local/s3-server.js";
import { startStack } from "../infra/local/stack.js";
import { functionNamed } from "../infra/local/template.js";
import { BUCKET, inProject } from "../infra/root.js";
import { range } from "../lib/engine/numbers.js";
import { players } from "../lib/problems/players/format.js";
import { zipOf } from "../lib/sets/zip-writer.js";
import { material, writeInput, zipped } from "./inputs.js";
import { type Bench, type Observed, observe, probed } from "./measure.js";

const UPLOADS = 1000;

async function expectSolved(s3Url: string, name: string, cases: number): Promise<void> {
  const report = JSON.parse((await getObject(s3Url, `output/${name}.report.json`)) ?? "{}");
  if (report.status !== "solved" || report.cases !== cases) throw new Error(`${name} is not solved`);
}

export async function putFile(s3Url: string, name: string, path: string): Promise<void> {
  const put = request(`${s3Url}/${BUCKET}/input/${name}`, {
    method: "PUT",
    headers: { "content-length": statSync(path).size },
  });
  createReadStream(path).pipe(put);
  await text((await once(put, "response"))[0]);
}

/** Runs it on an input that is in the bucket, in a process of its own. */
export async function runUploadFunction(s3Url: string, name: string): Promise<Observed> {
  const { file, environment } = functionNamed("UploadFunction");
  const program = probed("bundle", file, JSON.stringify(s3Event({ bucket: BUCKET, key: `input/${name}` })));
  const observed = await observe(program, { ...environment, AWS_ENDPOINT_URL_S3: s3Url });
  if (observed.exitCode !== 0) throw new Error(`UploadFunction failed on ${name}`);
  return observed;
}

async function manyUploads({ table }: Bench, s3Url: string): Promise<void> {
  const upload = new LocalFunction(functionNamed("UploadFunction"), { AWS_ENDPOINT_URL_S3: s3Url });
  const files = range(1, UPLOADS).map((n) => ({ name: `${n}.in`, chunks: [Buffer.from(players.sample)] }));
  await Promise.all(files.map(({ name }) => putObject(s3Url, `input/${name}`, players.sample)));
  await putObject(s3Url, "input/all.zip", await buffer(zipOf(files)));
  async function timeToAnswer(names: string[], cases: number): Promise<number> {
    const start = performance.now();
    await Promise.all(names.map((name) => upload.invoke(s3Event({ bucket: BUCKET, key: `input/${name}` }))));
    const time = performance.now() - start;
    for (const name of names) await expectSolved(s3Url, name, cases);
    return time;
  }
  try {
    const apart = await timeToAnswer(
      files.map(({ name }) => name),
      3,
    );
    table.ratio(`${UPLOADS} inputs in one zip`, await timeToAnswer(["all.zip"], 3 * UPLOADS), "as uploads", apart);
  } finally {
    await upload.close();
  }
}

async function largeObject({ table, folder, megabytes }: Bench, s3Url: string): Promise<void> {
  const made = material("patterns", megabytes);
  const input = writeInput(folder, made, 10);
  for (const [name, path] of [
    ["large.in", input.path],
    ["large.zip", await zipped(input)],
  ]) {
    await putFile(s3Url, name, path);
    const { peakMb, milliseconds } = await runUploadFunction(s3Url, name);
    await expectSolved(s3Url, name, 10 * made.cases);
    table.row(`answer ${name}, ${10 * megabytes} MB`, `${Math.round(milliseconds)} ms`, `${Math.round(peakMb)} MB`);
    rmSync(path);
  }
}

export async function serving(bench: Bench): Promise<void> {
  const s3 = await startS3({ port: 0 });
  try {
    await manyUploads(bench, s3.url);
    await largeObject(bench, s3.url);
  } finally {
    await s3.close();
  }
  await httpLoad(bench);
}

const CONNECTIONS = 32;
const LOAD_SECONDS = 5;

async function httpLoad({ table }: Bench): Promise<void> {
  const stack = await startStack();
  const agent = new Agent({ keepAlive: true });
  const [sample, answer] = ["examples/traditional.in", "examples/traditional.out"].map((path) =>
    readFileSync(inProject(path), "utf8"),
  );

  async function load(seconds: number) {
    const times: number[] = [];
    let errors = 0;
    const end = performance.now() + seconds * 1000;
    const connection = async (): Promise<void> => {
      for (let start = performance.now(); start < end; start = performance.now()) {
        const sent = once(request(`${stack.apiUrl}/solve`, { method: "POST", agent }).end(sample), "response");
        if ((await sent.then(([response]) => text(response as IncomingMessage), String)) !== answer) errors++;
        times.push(performance.now() - start);
      }
    };
    await Promise.all(range(1, CONNECTIONS).map(connection));
    const p99 = times.sort((a, b) => a - b)[Math.floor(times.length * 0.99)];
    return { errors, measured: `${Math.round(times.length / seconds)} a second, p99 ${p99.toFixed(1)} ms` };
  }

  try {
    await load(1);
    const { errors, measured } = await load(LOAD_SECONDS);
    table.row(`POST /solve, ${CONNECTIONS} connections`, measured, `${errors} errors`, "0", errors === 0);
  } finally {
    agent.destroy();
    await stack.close();
  }
}
