// The built functions, against the embedded S3 server and the local gateway.
import { createHash } from "node:crypto";
import { once } from "node:events";
import { createReadStream, readFileSync, rmSync, statSync } from "node:fs";
import { Agent, type IncomingMessage, request } from "node:http";
import { buffer, text } from "node:stream/consumers";
import { s3Event } from "../infra/local/aws-events.js";
import { listen } from "../infra/local/listen.js";
import { LocalFunction } from "../infra/local/local-function.js";
import { getObject, putObject } from "../infra/local/objects.js";
import { startS3 } from "../infra/local/s3-server.js";
import { startStack } from "../infra/local/stack.js";
import { functionNamed } from "../infra/local/template.js";
import { BUCKET, inProject } from "../infra/root.js";
import { range } from "../lib/engine/numbers.js";
import { Random } from "../lib/problems/common/random.js";
import { players } from "../lib/problems/players/format.js";
import { zipOf } from "../lib/sets/zip-writer.js";
import { writeInput } from "./inputs.js";
import { type Observed, observe, probed } from "./measure.js";
import type { Bench } from "./solving.js";

const UPLOADS = 1000;

const inputOf = (n: number): string => players.sample.replace("lettri", `file${n}`);

export async function expectSolved(s3Url: string, name: string, cases: number): Promise<void> {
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
  const observed = await observe(program, false, { ...environment, AWS_ENDPOINT_URL_S3: s3Url });
  if (observed.exitCode !== 0) throw new Error(`UploadFunction failed on ${name}`);
  return observed;
}

export async function answerLarge(
  table: Bench["table"],
  work: string,
  s3Url: string,
  name: string,
  path: string,
): Promise<void> {
  await putFile(s3Url, name, path);
  const { peakMb, milliseconds } = await runUploadFunction(s3Url, name);
  table.row(work, `${(milliseconds / 1000).toFixed(1)} s`, `${Math.round(peakMb)} MB`, "< 256 MB", peakMb < 256);
}

export async function manyUploads({ table }: Bench): Promise<void> {
  const s3 = await startS3({ port: 0 });
  let requests = 0;
  const counter = await listen((incoming, response) => {
    requests++;
    const { method, headers } = incoming;
    const onward = request(s3.url + incoming.url, { method, headers }, (answer) => {
      answer.pipe(response.writeHead(answer.statusCode ?? 502, answer.headers));
    });
    incoming.pipe(onward.on("error", () => response.destroy()));
  }, 0);
  const upload = new LocalFunction(functionNamed("UploadFunction"), { AWS_ENDPOINT_URL_S3: counter.url });
  try {
    // Each file names its own winner, so an output under the wrong key shows.
    const files = range(1, UPLOADS);
    await Promise.all(files.map((n) => putObject(s3.url, `input/${n}.in`, inputOf(n))));
    const random = new Random(1);
    const events = random.shuffled([...files, ...random.some(files, UPLOADS / 5)]);
    const start = performance.now();
    const results = await Promise.allSettled(
      events.map((n) => upload.invoke(s3Event({ bucket: BUCKET, key: `input/${n}.in` }))),
    );
    const seconds = (performance.now() - start) / 1000;

    let faults = results.filter(({ status }) => status === "rejected").length;
    for (const n of files) {
      const report = JSON.parse((await getObject(s3.url, `output/${n}.in.report.json`)) ?? "{}");
      const output = await getObject(s3.url, `output/${n}.out`);
      if (report.input?.key !== `input/${n}.in` || output !== `3\nbabylasagna\nnataliebalmix\nfile${n}\n`) faults++;
    }
    const work = `${UPLOADS} uploads at once, ${events.length} shuffled events`;
    table.row(work, `${seconds.toFixed(1)} s`, `${faults} lost or mixed up`, "0", faults === 0);
    const each = requests / events.length;
    table.row(
      "S3 requests for a small file",
      `${requests} for ${events.length} events`,
      each.toFixed(2),
      "≤ 4",
      each <= 4,
    );

    const zip = await buffer(zipOf(files.map((n) => ({ name: `${n}.in`, chunks: [Buffer.from(inputOf(n))] }))));
    await putObject(s3.url, "input/all.zip", zip);
    const zipStart = performance.now();
    await upload.invoke(s3Event({ bucket: BUCKET, key: "input/all.zip" }));
    const zipTime = performance.now() - zipStart;
    await expectSolved(s3.url, "all.zip", 3 * UPLOADS);
    table.ratio(
      `${UPLOADS} inputs in one zip`,
      zipTime,
      `${UPLOADS} uploads`,
      (1000 * seconds * UPLOADS) / events.length,
      0.1,
    );
  } finally {
    await Promise.all([upload.close(), counter.close(), s3.close()]);
  }
}

export async function largeObject({ table, folder, megabytes, material }: Bench): Promise<void> {
  const input = writeInput(folder, material("patterns"), { times: 10 });
  const s3 = await startS3({ port: 0 });
  try {
    await answerLarge(table, `UploadFunction, ${10 * megabytes} MB of patterns`, s3.url, "large.in", input.path);
    const output = (await getObject(s3.url, "output/large.out")) ?? "";
    if (createHash("sha256").update(output).digest("hex") !== input.digest)
      throw new Error("wrong output for the large object");
  } finally {
    rmSync(input.path);
    await s3.close();
  }
}

const CONNECTIONS = 32;
const LOAD_SECONDS = 5;

export async function httpLoad({ table }: Bench): Promise<void> {
  const stack = await startStack();
  const agent = new Agent({ keepAlive: true });
  const [sample, answer] = ["examples/traditional.in", "examples/traditional.out"].map((path) =>
    readFileSync(inProject(path), "utf8"),
  );

  async function load(method: string, path: string, body: string, expected: string, seconds: number) {
    const times: number[] = [];
    let errors = 0;
    const end = performance.now() + seconds * 1000;
    const connection = async (): Promise<void> => {
      for (let start = performance.now(); start < end; start = performance.now()) {
        const sent = once(request(stack.apiUrl + path, { method, agent }).end(body), "response");
        if ((await sent.then(([response]) => text(response as IncomingMessage), String)) !== expected) errors++;
        times.push(performance.now() - start);
      }
    };
    await Promise.all(range(1, CONNECTIONS).map(connection));
    const p99 = times.sort((a, b) => a - b)[Math.floor(times.length * 0.99)];
    return { errors, measured: `${Math.round(times.length / seconds)} a second, p99 ${p99.toFixed(1)} ms` };
  }

  try {
    await load("POST", "/solve", sample, answer, 1);
    for (const [method, path, body, expected] of [
      ["POST", "/solve", sample, answer],
      ["GET", "/health", "", '{"status":"ok"}\n'],
    ]) {
      const { errors, measured } = await load(method, path, body, expected, LOAD_SECONDS);
      table.row(`${method} ${path}, ${CONNECTIONS} connections`, measured, `${errors} errors`, "0", errors === 0);
    }
  } finally {
    agent.destroy();
    await stack.close();
  }
}
