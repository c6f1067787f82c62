import { afterEach, expect, test, vi } from "vitest";
import { answerObject } from "../../lib/bucket/answer.js";
import { example } from "../support/files.js";
import { unzip, zip } from "../support/zips.js";

const [input, output] = [example("patterns.in"), example("patterns.out")];
const maxBytes = 2 ** 30;

/** A bucket in memory that holds one input. */
function bucketWith(key, content) {
  const objects = new Map([[key, Buffer.from(content)]]);
  return {
    objects,
    open: async () => ({ etag: "1", bytes: content.length, body: [objects.get(key)], close() {} }),
    etagOf: async () => "1",
    remove: async (key) => objects.delete(key),
    async write(key, body) {
      objects.set(key, Buffer.concat([...body]));
      return "2";
    },
  };
}

afterEach(() => vi.restoreAllMocks());

test.each([
  ["a plain file", "a.in", () => input + input],
  ["one file of a zip", "a.zip", () => zip({ "a.in": input + input })],
  ["the files of a zip together", "a.zip", () => zip({ "a.in": input, "b.in": input })],
])("the answer to %s may reach the limit, and is refused in a report past it", async (_, name, make) => {
  const bucket = bucketWith(`input/${name}`, await make());
  const answerWithin = (maxAnswerBytes) => answerObject(bucket, `input/${name}`, { maxBytes, maxAnswerBytes });
  expect(await answerWithin(2 * output.length)).toMatchObject({ status: "solved" });
  expect(await answerWithin(2 * output.length - 1)).toMatchObject({ status: "rejected", error: { code: "too-large" } });
  expect([...bucket.objects.keys()]).toEqual([`input/${name}`, `output/${name}.report.json`]);
});

test.each([
  ["a long input", () => zip({ "a.in": input.repeat(20_000) })],
  ["an input that is all blanks", () => zip({ "a.in": " ".repeat(16e6) })],
  ["the rest of a rejected input", () => zip({ "a.in": `x\0\0${" ".repeat(16e6)}` })],
  ["plain text that is named .zip", () => input + " ".repeat(16e6)],
])("work on %s stops at the deadline, and nothing is written", async (_, make) => {
  const bucket = bucketWith("input/a.zip", await make());
  // The clock moves on each time that it is read, and no timer fires.
  let now = 0;
  vi.spyOn(Date, "now").mockImplementation(() => now++);
  await expect(answerObject(bucket, "input/a.zip", { maxBytes, endsAt: 30 })).rejects.toMatchObject({
    name: "TimeoutError",
  });
  expect([...bucket.objects.keys()]).toEqual(["input/a.zip"]);
});

test("the winners' names, which follow all of the input, are not written out past the deadline", async () => {
  const bucket = bucketWith("input/a.in", example("players.in"));
  await expect(answerObject(bucket, "input/a.in", { maxBytes, endsAt: Date.now() })).rejects.toMatchObject({
    name: "TimeoutError",
  });
  expect([...bucket.objects.keys()]).toEqual(["input/a.in"]);
});

test("nothing of a rejected input's answer is packed with the next", async () => {
  const bucket = bucketWith("input/a.zip", await zip({ "a.in": `${input.repeat(2000)}1 2 x`, "b.in": input }));
  expect(await answerObject(bucket, "input/a.zip", { maxBytes })).toMatchObject({ status: "partial" });
  expect(await unzip(bucket.objects.get("output/a.zip"))).toEqual({ "b.out": output });
});
