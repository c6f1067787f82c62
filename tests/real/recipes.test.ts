// The manual's recipes for the bucket, as they are written, with the AWS CLI on MinIO.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { s3Event } from "../../infra/local/aws-events.js";
import { LocalFunction } from "../../infra/local/local-function.js";
import { startStack } from "../../infra/local/stack.js";
import { functionNamed } from "../../infra/local/template.js";
import { BUCKET, inProject } from "../../infra/root.js";
import { userOf } from "../support/bucket.js";
import { example, folderWith } from "../support/files.js";
import { awsEnvironment, run } from "../support/processes.js";
import { KEYS, startMinio } from "./minio.js";
import { tool } from "./tools.js";

const inputFor = (name) => example("players.in").replace("lettri", name);
const outputFor = (name) => example("players.out").replace("lettri", name);

let minio;
let user;
let upload;
beforeAll(async () => {
  minio = await startMinio([BUCKET, "retired"]);
  user = userOf(minio.url, BUCKET);
  upload = new LocalFunction(functionNamed("UploadFunction"), { ...KEYS, AWS_ENDPOINT_URL_S3: minio.url });
});
afterAll(() => Promise.all([upload.close(), minio.close()]));

const recipe = (page, word) =>
  readFileSync(inProject(page), "utf8")
    .match(/(?<=```sh\n)[^`]+/g)
    .find((block) => block.includes(word));

function shell(cwd, script) {
  const PATH = `${dirname(tool("aws"))}:${process.env.PATH}`;
  return run(["bash", "-c", script], { cwd, env: { ...awsEnvironment(minio.url), ...KEYS, PATH, BUCKET } });
}

const answer = (key) => upload.invoke(s3Event({ bucket: BUCKET, key }));

test("the README's upload gives each file its own answer", async () => {
  const stack = await startStack();
  onTestFinished(stack.close);
  const [script] = recipe("README.md", "# The bucket").replace("http://127.0.0.1:4568", stack.s3Url).split("# The API");
  for (const name of ["one", "two"]) {
    const { stdout } = await shell(folderWith({ "examples/traditional.in": inputFor(name) }), script);
    expect(stdout.slice(-outputFor(name).length)).toBe(outputFor(name));
  }
});

test("the wait gives the newest upload's output, however late it comes, and none for a rejection", async () => {
  const cwd = folderWith();
  async function fetched(input) {
    writeFileSync(join(cwd, "a.in"), input);
    const waiting = shell(cwd, recipe("docs/bucket.md", "until"));
    await vi.waitFor(async () => expect(await user.get("input/a.in")).toBe(input), 60_000);
    // Time for the recipe to meet the earlier report, or none.
    await sleep(4000);
    await answer("input/a.in");
    return waiting;
  }
  for (const name of ["one", "two"]) {
    expect(await fetched(inputFor(name))).toMatchObject({ status: 0 });
    expect(readFileSync(join(cwd, "a.out"), "utf8")).toBe(outputFor(name));
  }
  const { status, stdout } = await fetched("1 2 x 4 5\n");
  expect(status).not.toBe(0);
  expect(stdout).toContain('"rejected"');
  expect(existsSync(join(cwd, "a.out"))).toBe(false);
});

test("the mirror takes a new answer of the same size, and drops a rejected input's", async () => {
  const cwd = folderWith();
  async function mirrored(input) {
    await user.put("input/m.in", input);
    await answer("input/m.in");
    await shell(cwd, recipe("docs/bucket.md", "s3 sync"));
    return existsSync(join(cwd, "mirror/m.out")) && readFileSync(join(cwd, "mirror/m.out"), "utf8");
  }
  for (const name of ["one", "two"]) expect(await mirrored(inputFor(name))).toBe(outputFor(name));
  expect(await mirrored("1 2 x 4 5\n")).toBe(false);
});

test("a bucket is removed only once its backup is whole and current", async () => {
  const retired = userOf(minio.url, "retired");
  await retired.put("output/a.out", "new\n");
  const script = `output() { echo retired; }; sam() { :; }\n${recipe("docs/operating.md", "s3 rb")}`;

  await shell(folderWith({ "backup/retired/output": "a file in a folder's place" }), script);
  expect(await retired.get("output/a.out")).toBe("new\n");

  const cwd = folderWith({ "backup/retired/output/a.out": "old\n" });
  expect(await shell(cwd, script)).toMatchObject({ status: 0 });
  expect(readFileSync(join(cwd, "backup/retired/output/a.out"), "utf8")).toBe("new\n");
  await expect(retired.keys("")).rejects.toMatchObject({ name: "NoSuchBucket" });
});
