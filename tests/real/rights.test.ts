// Each function, and a caller, on MinIO with only the rights that the transformed template or the manual gives.
import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ListMultipartUploadsCommand } from "@aws-sdk/client-s3";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { httpEvent, s3Event } from "../../infra/local/aws-events.js";
import { LocalFunction } from "../../infra/local/local-function.js";
import { functionNamed } from "../../infra/local/template.js";
import { inProject } from "../../infra/root.js";
import { userOf } from "../support/bucket.js";
import { CLI, example, folderWith } from "../support/files.js";
import { awsEnvironment, run } from "../support/processes.js";
import { startProxy } from "../support/proxy.js";
import { zip } from "../support/zips.js";
import { BUCKET_ARN, deployed } from "./deployed.js";
import { KEYS, startMinio } from "./minio.js";

const { Resources } = deployed();
const BUCKET = Resources.Bucket.Properties.BucketName;
/** Its answer is long enough to be uploaded in parts. */
const LONG = `${"0 0 0 0 0\n".repeat(5)}0\n`.repeat(20_000);

/** How a missing right shows: in S3's words, as the API's 500, or as a multipart upload that is left behind. */
const DENIED = /Access Denied|\b500\b|unfinished uploads/;

let minio;
let proxy;
let owner;
beforeAll(async () => {
  minio = await startMinio([BUCKET]);
  proxy = await startProxy(minio.url);
  owner = userOf(minio.url, BUCKET);
});
afterAll(() => Promise.all([proxy.close(), minio.close()]));

/** A statement for each action on S3, so that one can be taken away. */
const rightsIn = (statements) =>
  statements
    .flatMap(({ Action, ...rest }) => [Action].flat().map((one) => ({ ...rest, Action: one })))
    .filter(({ Action }) => Action.startsWith("s3:"));

function start(name, keys) {
  const environment = { ...keys, AWS_ENDPOINT_URL_S3: proxy.url, BUCKET_NAME: BUCKET };
  const local = new LocalFunction(functionNamed(name), environment);
  onTestFinished(() => local.close());
  return local;
}

async function request(api, method, url, body = "") {
  const result = await api.invoke(httpEvent({ method, url, headers: {}, body: Buffer.from(body) }, api.spec.routes));
  return { statusCode: result.statusCode, ...JSON.parse(result.body) };
}

/** Each function's way to have an input stored and answered. */
const WAYS_IN = {
  async UploadFunction(local, name, content) {
    await owner.put(`input/${name}`, content);
    await local.invoke(s3Event({ bucket: BUCKET, key: `input/${name}` }));
  },
  async BatchFunction(local, name, content) {
    await owner.put(`input/${name}`, content);
    const tasks = [{ taskId: "1", s3Bucket: BUCKET, s3Key: `input/${name}` }];
    const { results } = await local.invoke({ invocationSchemaVersion: "2.0", invocationId: "1", tasks });
    expect(results[0].resultCode, results[0].resultString).toBe("Succeeded");
  },
  async ApiFunction(api, name, content) {
    expect((await request(api, "PUT", `/files/${name}`, content)).statusCode).not.toBe(500);
    const { statusCode, downloadUrl } = await request(api, "GET", `/files/${name}`);
    expect(statusCode).toBe(200);
    if (!downloadUrl) return;
    const download = await fetch(downloadUrl);
    // MinIO locks an object until it has been read.
    await download.arrayBuffer();
    expect(download.status).toBe(200);
  },
};

/** Everything that a function does to the bucket. It throws at the first step that goes wrong. */
async function work(name, rights) {
  const local = start(name, await minio.keysFor(rights));
  const id = randomUUID();
  const send = (ending, content) => WAYS_IN[name](local, id + ending, content);

  await send(".in", example("players.in"));
  expect(await owner.get(`output/${id}.out`)).toBe(example("players.out"));
  await send(".zip", await zip({ "a.in": example("players.in") }));
  expect((await owner.report(`${id}.zip`)).status).toBe("solved");
  await send(".in", LONG);
  expect((await owner.report(`${id}.in`)).output.etag).toMatch(/-\d+$/);

  await send(".in", "1 2 x 4 5\n");
  expect(await owner.etagOf(`output/${id}.out`)).toBeUndefined();

  proxy.inject(/^PUT .*\.out$/, 400);
  await expect(send(".in", LONG)).rejects.toThrow();
  const unfinished = new ListMultipartUploadsCommand({ Bucket: BUCKET, Prefix: `output/${id}.out` });
  expect((await owner.client.send(unfinished)).Uploads ?? [], "unfinished uploads").toEqual([]);
}

const rightsOf = (name) =>
  rightsIn(Resources[`${name}Role`].Properties.Policies.flatMap(({ PolicyDocument }) => PolicyDocument.Statement));

describe.each(Object.keys(WAYS_IN))("%s", (name) => {
  const rights = rightsOf(name);

  test("does all of its work with its role's rights", () => work(name, rights));

  // S3 needs ListBucket to answer 404 for a missing key. MinIO does not, so it cannot show that one.
  test.each(rights.filter(({ Action }) => Action !== "s3:ListBucket"))(
    "fails without $Action on $Resource",
    async (right) => {
      const others = rights.filter((other) => other !== right);
      await expect(work(name, others)).rejects.toThrow(DENIED);
    },
  );
});

test("a form from POST /uploads is good with the API's rights", async () => {
  const api = start("ApiFunction", await minio.keysFor(rightsOf("ApiFunction")));
  const { url, fields } = await request(api, "POST", "/uploads");
  const body = new FormData();
  for (const [name, value] of Object.entries({ ...fields, file: new Blob(["0"]) })) body.append(name, value);
  expect((await fetch(url, { method: "POST", body })).status).toBe(204);
});

test("the manual's policy for a caller is enough for submit", async () => {
  const [policy] = /(?<=<<EOF\n).*?(?=\nEOF)/s.exec(readFileSync(inProject("docs/operating.md"), "utf8"));
  const keys = await minio.keysFor(rightsIn(JSON.parse(policy.replaceAll("$bucket", BUCKET_ARN)).Statement));
  const cwd = folderWith({ "a.in": example("players.in") });
  const submitted = run([process.execPath, CLI, "submit", "a.in", "--bucket", BUCKET, "--prefix", "caller"], {
    cwd,
    env: { ...awsEnvironment(minio.url), ...keys },
  });
  const key = "input/caller/a.in";
  await vi.waitFor(async () => expect(await owner.etagOf(key)).toBeDefined(), 60_000);
  await start("UploadFunction", KEYS).invoke(s3Event({ bucket: BUCKET, key }));
  expect(await submitted).toMatchObject({ status: 0 });
  expect(readFileSync(join(cwd, "output/a.out"), "utf8")).toBe(example("players.out"));
});
