// npm run demo, npm run invoke and npm start, as built.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, createReadStream, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { GetObjectCommand, PutObjectCommand, S3Client } from "@aws-sdk/client-s3";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { httpEvent, s3Event } from "../../infra/local/aws-events.js";
import { LocalFunction } from "../../infra/local/local-function.js";
import { getObject, putObject } from "../../infra/local/objects.js";
import { startS3 } from "../../infra/local/s3-server.js";
import { functionNamed } from "../../infra/local/template.js";
import { Trigger } from "../../infra/local/trigger.js";
import { BUCKET, inProject } from "../../infra/root.js";
import { FORMATS } from "../support/arbitraries.js";
import { userOf } from "../support/bucket.js";
import { example, folderWith, SAMPLES } from "../support/files.js";
import { run, stop } from "../support/processes.js";

const script = (name, ...args) => run([process.execPath, inProject(`build/${name}.js`), ...args]);
const invoke = (name, event, ...args) => script("invoke", name, "--event", event, "--s3-port", "0", ...args);
const sampleEvent = (name) => inProject(`infra/events/${name}.json`);

async function start(args = [], options = {}) {
  const child = spawn(
    process.execPath,
    [inProject("build/start.js"), "--port", "0", "--s3-port", "0", ...args],
    options,
  );
  onTestFinished(() => stop(child));
  let printed = "";
  child.stdout.on("data", (chunk) => {
    printed += chunk;
  });
  await vi.waitFor(() => expect(printed).toContain("submit"), 60_000);
  const [apiUrl, s3Url] = printed.match(/http:\/\/127\.0\.0\.1:\d+/g);
  return { child, apiUrl, s3Url };
}

test("demo prints the three samples' outputs", async () => {
  const { status, stdout } = await script("demo");
  expect(status).toBe(0);
  expect(stdout.split(/^==.*\n/m).slice(1)).toEqual(FORMATS.map((format) => example(`${format}.out`)));
});

test("demo takes other files, and exits 1 for a rejected one", async () => {
  const { status, stdout, stderr } = await script(
    "demo",
    inProject("tests/solve/inputs/players-negative.in"),
    inProject("examples/players.in"),
  );
  expect(status).toBe(1);
  expect(stderr).toContain("players-negative.in:4:1: error:");
  expect(stdout).toContain(example("players.out"));
});

test("invoke runs each sample event", async () => {
  expect(JSON.parse((await invoke("ApiFunction", sampleEvent("solve"))).stdout).body).toBe(example("patterns.out"));
  expect(JSON.parse((await invoke("ApiFunction", sampleEvent("put-file"))).stdout).statusCode).toBe(200);
  expect(await invoke("UploadFunction", sampleEvent("upload"))).toMatchObject({
    status: 0,
    stdout: "null\n",
    stderr: expect.stringContaining(example("traditional.out")),
  });
  expect(JSON.parse((await invoke("BatchFunction", sampleEvent("batch"))).stdout).results).toMatchObject([
    { resultString: "solved" },
  ]);
});

test.each(SAMPLES)("invoke answers $name byte for byte", async ({ path, output }) => {
  const event = httpEvent(
    { method: "POST", url: "/solve", headers: {}, body: readFileSync(path) },
    functionNamed("ApiFunction").routes,
  );
  const { stdout } = await invoke("ApiFunction", join(folderWith({ event: JSON.stringify(event) }), "event"));
  expect(JSON.parse(stdout).body).toBe(output);
});

test("invoke exits 1 when the function throws, and lists the functions for an unknown one", async () => {
  const event = join(folderWith({ event: JSON.stringify(s3Event({ bucket: "absent", key: "input/a.in" })) }), "event");
  expect(await invoke("UploadFunction", event)).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("NoSuchBucket"),
  });
  expect(await invoke("Nope", event)).toMatchObject({
    status: 3,
    stderr: expect.stringContaining("UploadFunction, ApiFunction"),
  });
});

test("start keeps its data between runs, serves invoke, and says when a port is taken", async () => {
  const data = folderWith();
  const first = await start(["--data", data]);
  const [apiPort, s3Port] = [first.apiUrl, first.s3Url].map((url) => new URL(url).port);
  await script("invoke", "ApiFunction", "--event", sampleEvent("put-file"), "--s3-port", s3Port);
  expect(await script("start", "--port", apiPort, "--s3-port", "0")).toMatchObject({
    status: 3,
    stderr: expect.stringContaining("in use"),
  });
  await stop(first.child);
  expect(first.child.exitCode).toBe(0);
  expect(await getObject((await start(["--data", data])).s3Url, "output/week1/a.out")).toBe(example("players.out"));
});

describe.runIf(process.platform === "linux")("with sam on PATH, and Docker's bridge at 127.0.0.2", () => {
  async function bridgeStatus(...args) {
    const bin = folderWith({ sam: "", docker: "#!/bin/sh\necho 127.0.0.2\n" });
    for (const name of ["sam", "docker"]) chmodSync(join(bin, name), 0o755);
    const { s3Url } = await start(args, { env: { ...process.env, PATH: bin } });
    const asked = fetch(`${s3Url.replace("127.0.0.1", "127.0.0.2")}/${BUCKET}/input/players.in`, { method: "HEAD" });
    return asked.then(
      ({ status }) => status,
      ({ cause }) => cause.code,
    );
  }

  test("start listens on loopback alone", async () => {
    expect(await bridgeStatus()).toBe("ECONNREFUSED");
  });

  test("start --bridge auto opens the bucket there, with the samples", async () => {
    expect(await bridgeStatus("--bridge", "auto")).toBe(200);
  });
});

test("a function answers from a new build at once, and from the old one while there is none", async () => {
  const bundle = (name) => `export const handler = (wait) => new Promise((done) => setTimeout(done, wait, "${name}"));`;
  const file = join(folderWith({ "index.mjs": bundle("old") }), "index.mjs");
  const local = new LocalFunction({ ...functionNamed("ApiFunction"), file }, {});
  onTestFinished(() => local.close());
  expect(await local.invoke(0)).toBe("old");
  rmSync(file);
  const underWay = local.invoke(300);
  writeFileSync(file, bundle("new"));
  expect(await local.invoke(0)).toBe("new");
  expect(await underWay).toBe("old");
});

test("after a kill, start answers what is missing or stale, and clears what was half done", async () => {
  const data = folderWith();
  const first = await start(["--data", data]);
  for (const name of ["replaced", "lost"]) await putObject(first.s3Url, `input/${name}.in`, example("players.in"));
  await expect.poll(() => getObject(first.s3Url, "output/lost.in.report.json"), { timeout: 60_000 }).toBeDefined();
  await fetch(`${first.s3Url}/${BUCKET}/input/half.in?uploads`, { method: "POST" });
  first.child.kill("SIGKILL");
  await once(first.child, "exit");

  // A bucket with no function behind it stands for the events that the kill lost.
  const s3 = await startS3({ port: 0, data });
  for (const name of ["replaced", "new"]) await putObject(s3.url, `input/${name}.in`, example("patterns.in"));
  await fetch(`${s3.url}/${BUCKET}/output/lost.out`, { method: "DELETE" });
  await s3.close();
  writeFileSync(join(data, "staging/half"), "");

  const { child, s3Url } = await start(["--data", data]);
  const outputs = () => Promise.all(["replaced", "new", "lost"].map((name) => getObject(s3Url, `output/${name}.out`)));
  await expect
    .poll(outputs, { timeout: 60_000 })
    .toEqual(["patterns", "patterns", "players"].map((name) => example(`${name}.out`)));
  // While the reports are being written, folders come and go beneath a listing.
  await stop(child);
  expect(readdirSync(data, { recursive: true }).filter((name) => /half|_uploads/.test(name))).toEqual([]);
});

test("the embedded S3 server takes a default SDK client's stream byte for byte, under any key", async () => {
  const s3 = await startS3({ port: 0 });
  const credentials = { accessKeyId: "AKIAANYKEY", secretAccessKey: "any", sessionToken: "any" };
  const client = new S3Client({ endpoint: s3.url, forcePathStyle: true, credentials });
  onTestFinished(() => s3.close().then(() => client.destroy()));
  const content = "5\r\nhello\r\n0\r\n\r\n".repeat(20_000);
  const Body = createReadStream(join(folderWith({ content }), "content"));
  await client.send(new PutObjectCommand({ Bucket: BUCKET, Key: "k", Body }));
  const stored = await client.send(new GetObjectCommand({ Bucket: BUCKET, Key: "k" }));
  expect([stored.ContentEncoding, (await stored.Body.transformToString()) === content]).toEqual([undefined, true]);

  const headers = { "x-amz-content-sha256": "STREAMING-UNSIGNED-PAYLOAD-TRAILER", "x-amz-decoded-content-length": "9" };
  const short = await fetch(`${s3.url}/${BUCKET}/k`, { method: "PUT", headers, body: "5\r\nhello\r\n0\r\n\r\n" });
  expect([short.status, (await getObject(s3.url, "k")) === content]).toEqual([400, true]);
});

test("the embedded S3 server refuses an input that its disk has no room for", async () => {
  const s3 = await startS3({ port: 0 });
  onTestFinished(s3.close);
  const put = request(`${s3.url}/${BUCKET}/input/a.in`, { method: "PUT", headers: { "content-length": 2 ** 52 } });
  put.on("error", () => {}).flushHeaders();
  expect((await once(put, "response"))[0].statusCode).toBe(507);
});

test("a failed event is tried three times, and only for the template's prefix", async () => {
  const invoked = vi.fn().mockRejectedValue(new Error("no"));
  const trigger = new Trigger({ spec: functionNamed("UploadFunction"), invoke: invoked }, () => {});
  for (const key of ["input/a b+é.in", "output/a.out"]) trigger.notify({ bucket: BUCKET, key });
  await trigger.idle();
  expect(invoked.mock.calls.map(([event]) => event.Records[0].s3.object.key)).toEqual(
    Array(3).fill("input/a+b%2B%C3%A9.in"),
  );
});

test("the embedded S3 server sends one event for a multipart upload, and never shows half an object", async () => {
  const events = [];
  const s3 = await startS3({ port: 0, onCreated: ({ key }) => events.push(key) });
  onTestFinished(s3.close);
  await userOf(s3.url, BUCKET).put("k", "a".repeat(6e6));
  expect(events).toEqual(["k"]);

  const versions = ["a".repeat(6e6), "b".repeat(2e6)];
  const rounds = [1, 0, 1, 0, 1].map((i) => Promise.all([getObject(s3.url, "k"), putObject(s3.url, "k", versions[i])]));
  for (const [read] of await Promise.all(rounds)) expect(versions.includes(read)).toBe(true);
  await expect(putObject(s3.url, "..\\..\\outside", "x")).rejects.toThrow("400");
});
