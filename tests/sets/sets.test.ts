import { expect, test } from "vitest";
import { readSet, readZip, solve } from "../../lib/index.js";
import { upTo } from "../support/arbitraries.js";
import { example, utf16 } from "../support/files.js";
import { patched, renamed, zip } from "../support/zips.js";

const input = example("players.in");
const setOf = (files) => readSet(Object.entries(files).map(([name, content]) => ({ name, content })));

test.each([
  ["a.in", "a.out", "a", "a.out"],
  ["A.IN", "a.ans", "A", "A.OUT"],
  ["bingo.in.2", "bingo.out.2", "bingo.2", "bingo.out.2"],
  ["bingo.dummy.in.1a", "bingo.dummy.out.1a", "bingo.dummy.1a", "bingo.dummy.out.1a"],
  ["input/Input03.txt", "output/output03.txt", "03", "input/Output03.txt"],
  ["t/1_in.txt", "t/1_out.txt", "1", "t/1_out.txt"],
  ["a.in.txt", "a.out.txt", "a", "a.out.txt"],
  ["in/7.txt", "out/7.txt", "7", "in/7.txt.ans"],
  ["01", "01.a", "01", "01.ans"],
  ["notes.txt", "notes.txt.ans", "notes", "notes.txt.ans"],
  ["all-in-one.dat", "all-in-one.dat.out", "all-in-one.dat", "all-in-one.dat.ans"],
  ["cells-left-out.in", "cells-left-out.out", "cells-left-out", "cells-left-out.out"],
])("%s is an input, and %s its answer", (name, answer, test, answerName) => {
  expect(setOf({ [name]: input, [answer]: "" }).inputs).toMatchObject([
    { name, test, answerName, answer: { name: answer } },
  ]);
});

test("other files are skipped, by name or else by content", () => {
  const others = {
    ...Object.fromEntries(
      ["README", "notes.md", "input.py", ".DS_Store", "__MACOSX/._a.in", "Thumbs.db"].map((name) => [name, input]),
    ),
    ...Object.fromEntries(
      ["traditional", "patterns", "players"].map((format) => [`${format}.txt`, example(`${format}.out`).repeat(9)]),
    ),
    statement: "Read five numbers: 1 2 3 4 5.",
    picture: Buffer.of(0x89, 0x50, 0, 0, 0, 0),
  };
  const { inputs, skipped } = setOf({
    ...others,
    10: utf16(input),
    9: example("traditional.in").replace("21 36", "2l 36"),
  });
  expect([inputs.map(({ name }) => name), skipped.length]).toEqual([["9", "10"], Object.keys(others).length]);
});

test("two inputs never share a test's name or an answer's", () => {
  const { inputs } = setOf({ "a.in": input, "a.inp": input, "d/sample/1.in": input, "d/secret/1.in": input });
  expect(inputs.map(({ test, answerName }) => `${test} ${answerName}`)).toEqual([
    "a.in a.out",
    "a.inp a.out.ans",
    "d/sample/1 d/sample/1.out",
    "d/secret/1 d/secret/1.out",
  ]);
});

test("a set may hold 10,000 files, and no more", () => {
  const entries = upTo(10_001).map((n) => ({ name: `${n}.in`, content: "" }));
  expect(readSet([...entries.slice(1), { name: ".DS_Store", content: "" }]).inputs).toHaveLength(10_000);
  expect(() => readSet(entries)).toThrow(expect.objectContaining({ code: "too-large" }));
});

test.each([
  ["UTF-8 that is not marked so", "é.in", "é.in"],
  ["a DOS code page", [0x82, 0x82, 0x2e, 0x69, 0x6e], "éé.in"],
  ["backslashes", "a\\.in", "a/.in"],
])("a zip's names may be in %s", async (_, bytes, name) => {
  expect(await readZip(renamed(await zip({ "xx.in": input }), bytes))).toMatchObject([{ name }]);
});

test("stored, deflated and Zip64 entries are read, as often as need be", async () => {
  const long = example("patterns.in").repeat(5000);
  const entries = await readZip(
    await zip({ a: { content: long, compress: false }, b: long, c: { content: long, forceZip64Format: true } }),
  );
  for (const { content } of [...entries, ...entries]) expect(solve(content).cases).toBe(10_000);
});

test.each(["../../a.in", "/etc/aa.in", "C:/aaaa.in", "a/../../.x", "..\\..\\a.in"])(
  "the name %s is barred",
  async (name) => {
    expect(readSet(await readZip(renamed(await zip({ "xxxxxxx.in": input }), name)))).toMatchObject({
      inputs: [],
      skipped: [{ reason: expect.stringContaining("outside") }],
    });
  },
);

test("a link is not followed", async () => {
  const { skipped } = readSet(await readZip(await zip({ "a.in": { content: "/etc/passwd", mode: 0o120777 } })));
  expect(skipped).toEqual([{ name: "a.in", reason: "a link, which is not followed" }]);
});

test.each([
  ["encrypted", (header) => header.writeUInt16LE(1, 8)],
  ["method 14", (header) => header.writeUInt16LE(14, 10)],
  ["damaged", (header) => header.writeUInt32LE(1, 16)],
  ["damaged", (header) => header.writeUInt32LE(20, 20)],
  ["damaged", (header) => header.writeUInt32LE(7, 42)],
])("an entry that is %s says so, and the others are read", async (cause, change) => {
  const [good, bad] = await readZip(patched(await zip({ "a.in": input, "b.in": input }), change));
  expect(solve(good.content).cases).toBe(3);
  expect(() => solve(bad.content)).toThrow(
    expect.objectContaining({ code: "bad-zip", message: expect.stringContaining(cause) }),
  );
});
