// What users hold of a release keeps working. Each release stored a folder in data/, and those never change.
import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startStack } from "../../infra/local/stack.js";
import { inProject } from "../../infra/root.js";
import { example, folderWith } from "../support/files.js";
import { unzip } from "../support/zips.js";

const OBJECT = "._S3rver_object";

test("the library's types need no other package, not even Node's own types", () => {
  const folder = folderWith();
  cpSync(inProject("dist/lib"), folder, { recursive: true });
  const tsc = [
    inProject("node_modules/typescript/bin/tsc"),
    "--noEmit",
    "--strict",
    "--module",
    "nodenext",
    "index.d.ts",
  ];
  expect(spawnSync(process.execPath, tsc, { cwd: folder, encoding: "utf8" })).toMatchObject({ stdout: "", status: 0 });
});

const objectsIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((path) => path.endsWith(OBJECT))
    .map((path) => ({
      key: path.slice(0, -OBJECT.length).replaceAll(sep, "/"),
      bytes: readFileSync(join(folder, path)),
    }));

/** Runs the local stack on a copy of the data folder that a release stored. */
async function open(release) {
  const data = folderWith();
  cpSync(inProject(`tests/release/data/${release}`), data, { recursive: true });
  const objects = objectsIn(join(data, "buckets/bingo-judge"));
  const stack = await startStack({ data });
  onTestFinished(() => stack.close());
  await stack.idle();
  return { ...stack, objects, stored: (key) => objects.find((object) => object.key === key).bytes };
}

const download = async (url) => Buffer.from(await (await fetch(url)).arrayBuffer());

async function expectWhole({ s3Url, objects }) {
  expect(objects.length).toBeGreaterThan(2);
  for (const { key, bytes } of objects) {
    expect(await download(`${s3Url}/bingo-judge/${encodeURI(key)}`), key).toEqual(bytes);
  }
}

test("a data folder that d6beb0f stored opens whole, even an answer that would now be refused", async () => {
  await expectWhole(await open("d6beb0f"));
});

test("a data folder that cde89be stored opens whole, and its reports are served", async () => {
  const stack = await open("cde89be");
  await expectWhole(stack);

  const id = "3f2b8c1e-5d4a-4f6b-9c7d-0e1f2a3b4c5d";
  const { downloadUrl, ...report } = await (await fetch(`${stack.apiUrl}/uploads/${id}`)).json();
  expect(report).toEqual(JSON.parse(stack.stored(`output/uploads/${id}.in.report.json`)));
  expect(await (await fetch(downloadUrl)).text()).toBe(example("patterns.out"));
});

const withoutWording = (json) =>
  JSON.parse(json, (name, item) => (["message", "reason"].includes(name) ? undefined : item));

test("a zip that 0be22a8 stored keeps its answers and its report, and is answered alike when it comes again", async () => {
  const stack = await open("0be22a8");
  await expectWhole(stack);

  const { apiUrl, stored } = stack;
  const key = "output/week1/set.zip";
  const body = stored("input/week1/set.zip");
  const again = await (await fetch(`${apiUrl}/files/week1/set.zip`, { method: "PUT", body })).json();
  expect(again).toMatchObject({ ...withoutWording(stored(`${key}.report.json`)), output: { key } });
  expect(await unzip(await download(again.downloadUrl))).toEqual(await unzip(stored(key)));
});
