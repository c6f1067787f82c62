import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { getObject, putObject } from "../../infra/local/objects.js";
import { startS3 } from "../../infra/local/s3-server.js";
import { startStack } from "../../infra/local/stack.js";
import { BUCKET } from "../../infra/root.js";
import { upTo } from "../support/arbitraries.js";
import { CLI, example, folderWith } from "../support/files.js";
import { awsEnvironment, run } from "../support/processes.js";
import { startProxy } from "../support/proxy.js";
import { unzip, zip } from "../support/zips.js";

let stack;
beforeAll(async () => {
  stack = await startStack();
});
afterAll(() => stack.close());

const submit = (cwd, args, endpoint = stack.s3Url) =>
  run([process.execPath, CLI, "submit", "--bucket", BUCKET, ...args], { cwd, env: awsEnvironment(endpoint) });
const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => name.includes("."))
    .sort();

test("files and folders come back named as in the bucket", async () => {
  const large = example("patterns.in").repeat(40_000);
  const cwd = folderWith({
    "a b.in": example("players.in"),
    "week/x/large.in": large,
    "week/notes.txt": example("traditional.in"),
    "week/.hidden": "",
    "week/x/large.out": "",
  });
  expect(await submit(cwd, ["a b.in", "week", "--out", "got"])).toMatchObject({
    status: 0,
    stderr: "week: skipped 1 answer: x/large.out\nweek/.hidden: skipped: a hidden or system file\n",
  });
  expect(filesIn(join(cwd, "got"))).toEqual(["a b.out", "week/notes.txt.ans", "week/x/large.out"]);
  expect(readFileSync(join(cwd, "got/week/x/large.out"), "utf8") === example("patterns.out").repeat(40_000)).toBe(true);
});

test("a rejected file exits 1 with its place, and the others are still saved", async () => {
  const cwd = folderWith({ "bad.in": "1 2 x 4 5\n", "good.in": example("players.in") });
  const { status, stdout, stderr } = await submit(cwd, ["bad.in", "good.in", "--prefix", "mine", "--json"]);
  expect(status).toBe(1);
  expect(filesIn(join(cwd, "output"))).toEqual(["good.out"]);
  expect(stderr).toMatch(/^bad.in:1:5: error:/);
  expect(JSON.parse(stdout)).toMatchObject([
    { key: "input/mine/bad.in", report: { status: "rejected" } },
    { savedAs: "output/good.out" },
  ]);
});

test("a zip comes back as a zip, and exits 1 if a part of it is rejected", async () => {
  const cwd = folderWith({ "set.zip": await zip({ "a.in": example("players.in"), "b.in": "1 2 x 4 5\n" }) });
  expect(await submit(cwd, ["set.zip"])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^set.zip.b.in:1:5: error/),
  });
  expect(await unzip(readFileSync(join(cwd, "output/set.zip")))).toEqual({ "a.out": example("players.out") });
});

test("a file that is now rejected has its earlier output set aside", async () => {
  const cwd = folderWith({ "a.in": "1 2 x 4 5\n", "output/a.out": "earlier" });
  expect(await submit(cwd, ["a.in"])).toMatchObject({ status: 1, stdout: expect.stringContaining("a.out.stale") });
  expect(filesIn(join(cwd, "output"))).toEqual(["a.out.stale"]);
});

test.each([
  ["set --out .", "set/a.out"],
  ["set/a.in --out set", "set/a.out"],
])("submit %s replaces the set's own answer only with --force", async (line, answer) => {
  const cwd = folderWith({ "set/a.in": example("players.in"), [answer]: "mine" });
  const args = line.split(" ");
  expect(await submit(cwd, args)).toMatchObject({ status: 3, stderr: expect.stringContaining("add --force") });
  expect(readFileSync(join(cwd, answer), "utf8")).toBe("mine");
  expect((await submit(cwd, [...args, "--force"])).status).toBe(0);
  expect(readFileSync(join(cwd, answer), "utf8")).toBe(example("players.out"));
  expect((await submit(cwd, args)).status, "when the answer is the same").toBe(0);
});

test("the set's own answer to a rejected input is not set aside", async () => {
  const cwd = folderWith({ "set/a.in": "1 2 x 4 5\n", "set/a.out": "mine" });
  expect((await submit(cwd, ["set", "--out", "."])).status).toBe(1);
  expect(filesIn(join(cwd, "set"))).toEqual(["a.in", "a.out"]);
});

test("a zip is not replaced by its answers through a link, even with --force", async () => {
  const cwd = folderWith({ "set.zip": await zip({ "a.in": example("players.in") }) });
  symlinkSync(".", join(cwd, "here"));
  expect(await submit(cwd, ["set.zip", "--out", "here", "--force"])).toMatchObject({
    status: 3,
    stderr: expect.stringContaining("which this command reads"),
  });
});

test("with --jobs 60, no upload waits for another's connection", async () => {
  const proxy = await startProxy(stack.s3Url);
  onTestFinished(proxy.close);
  const held = upTo(60).map(() => proxy.hold(/^PUT/));
  const cwd = folderWith(Object.fromEntries(upTo(60).map((n) => [`w/${n}.in`, example("players.in")])));
  const submitted = submit(cwd, ["w", "--jobs", "60"], proxy.url);
  for (const release of await Promise.all(held)) release();
  expect(await submitted).toMatchObject({ status: 0, stderr: "" });
  expect(proxy.seen.filter((line) => line.startsWith("PUT"))).toHaveLength(60);
});

test.each([
  ["the report is an older upload's", "patterns.in", example("players.out")],
  ["the output is not the report's", "players.in", "stale\n"],
])("it keeps waiting, and times out, while %s", async (_, submitted, output) => {
  // A bucket with results but no function behind it.
  await submit(folderWith({ "a.in": example("players.in") }), ["a.in", "--prefix", "p"]);
  const idle = await startS3({ port: 0 });
  onTestFinished(idle.close);
  await putObject(idle.url, "output/p/a.in.report.json", await getObject(stack.s3Url, "output/p/a.in.report.json"));
  await putObject(idle.url, "output/p/a.out", output);

  const cwd = folderWith({ "a.in": example(submitted) });
  expect(await submit(cwd, ["a.in", "--prefix", "p", "--timeout", "1"], idle.url)).toMatchObject({
    status: 3,
    stderr: expect.stringContaining("no result after 1 s"),
  });
  expect(filesIn(cwd)).toEqual(["a.in"]);
});

test.each([
  [["absent.in"], "no such file"],
  [["a/x.in", "b/x.in"], "same name"],
  [["a/x.in", "a/x.out", "--out", "a"], "would overwrite"],
  [["a/x.in", "--prefix", "../up"], '".."'],
  [["a/x.in", "--bucket", "absent"], "NoSuchBucket"],
])("%j exits 3", async (args, cause) => {
  const cwd = folderWith({ "a/x.in": "1", "a/x.out": "1", "b/x.in": "2" });
  expect(await submit(cwd, args)).toMatchObject({ status: 3, stderr: expect.stringContaining(cause) });
});
