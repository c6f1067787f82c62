// Holds this build to release cde89be. released.json and data/ were written by that release, and never change.
import { cpSync, existsSync, readFileSync } from "node:fs";
import { afterAll, beforeAll, expect, test } from "vitest";
import { getObject } from "../../infra/local/objects.js";
import { startStack } from "../../infra/local/stack.js";
import { inProject } from "../../infra/root.js";
import { example, folderWith } from "../support/files.js";
import { surfaceOf } from "./surface.js";

let stack;
beforeAll(async () => {
  stack = await startStack();
});
afterAll(() => stack.close());

test("every released export, flag, exit code, route, template name and result field is still there", async () => {
  const now = new Set(await surfaceOf(inProject(""), stack.apiUrl));
  const released = JSON.parse(readFileSync(inProject("tests/release/released.json"), "utf8"));
  expect(released.length).toBeGreaterThan(500);
  expect(released.filter((fact) => !now.has(fact))).toEqual([]);
});

test.each(["sam-env.json", "events/upload.json", "events/solve.json", "events/put-file.json", "events/batch.json"])(
  "infra/%s is where it was",
  (path) => expect(existsSync(inProject(`infra/${path}`))).toBe(true),
);

test("a data folder that the release stored opens whole, and its reports are served", async () => {
  const data = folderWith();
  cpSync(inProject("tests/release/data"), data, { recursive: true });
  const stored = (key) =>
    readFileSync(inProject(`tests/release/data/buckets/bingo-judge/${key}._S3rver_object`), "utf8");
  const id = "3f2b8c1e-5d4a-4f6b-9c7d-0e1f2a3b4c5d";
  const inputs = ["week1/a.in", "bad.in", "uva10813/résumé  1.txt", `uploads/${id}.in`];
  const outputs = ["week1/a.out", "uva10813/résumé  1.txt.ans", ...inputs.map((name) => `${name}.report.json`)];

  const { s3Url, apiUrl, idle, close } = await startStack({ data });
  try {
    await idle();
    for (const key of [...inputs.map((name) => `input/${name}`), ...outputs.map((name) => `output/${name}`)]) {
      expect(await getObject(s3Url, key), key).toBe(stored(key));
    }
    const { downloadUrl, ...report } = await (await fetch(`${apiUrl}/uploads/${id}`)).json();
    expect(report).toEqual(JSON.parse(stored(`output/uploads/${id}.in.report.json`)));
    expect(await (await fetch(downloadUrl)).text()).toBe(example("patterns.out"));
  } finally {
    await close();
  }
});
