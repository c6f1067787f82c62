import { expect, test } from "vitest";
import { decoderFor } from "../../cli/commands/zip-encoding.js";
import { readSet, readZip, solve } from "../../lib/index.js";
import { solveInput } from "../../lib/sets/answers.js";
import { InnerZips } from "../../lib/sets/inner-zips.js";
import { Allowance, inMemory, openZip } from "../../lib/sets/zip.js";
import { upTo } from "../support/arbitraries.js";
import { example } from "../support/files.js";
import { patched, renamed, withRawNames, zip } from "../support/zips.js";

const input = example("players.in");
const withError = (code, text) => expect.objectContaining({ code, message: expect.stringContaining(text) });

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

/** In Shift-JIS, 表 and 能 end in the byte of a backslash. */
const SHIFT_JIS = { "\x95\\/1.in": input, "\x94\\/1.in": input, "\x95\\\\2.in": input };

test("by default a name is not split at a letter's second byte, and is marked as garbled", async () => {
  const entries = await readZip(await withRawNames({ ...SHIFT_JIS, "plain.in": input }));
  expect(entries.map(({ name }) => name)).toEqual(["ò＼/1.in", "ö＼/1.in", "ò＼/2.in", "plain.in"]);
  expect(entries.map(({ garbled }) => garbled)).toEqual([true, true, true, undefined]);
});

test.each([
  ["shift_jis", "\x95\\\\2.in", "表/2.in"],
  ["big5", "\xb3\\\xa5\\/1.in", "許功/1.in"],
  ["cp852", "\x9dukasz\\1.in", "Łukasz/1.in"],
  ["cp852", "\xc5\x81ukasz/1.in", "Łukasz/1.in"],
])("with %s, %j is read before it is split into folders", async (label, raw, name) => {
  const [entry] = await readZip(await withRawNames({ [raw]: input }), { decodeName: decoderFor(label) });
  expect(entry.name).toBe(name);
  expect(entry.garbled).toBeUndefined();
});

test("names that the chosen encoding cannot read stay apart, as CP437", async () => {
  const bytes = await withRawNames({ "\xfd.in": input, "\xfe.in": input });
  expect(await readZip(bytes, { decodeName: decoderFor("shift_jis") })).toMatchObject([
    { name: "².in", garbled: true },
    { name: "■.in", garbled: true },
  ]);
});

test.each([
  ["1024 bytes", `${"a".repeat(1021)}.in`, `${"a".repeat(1022)}.in`],
  ["1024 bytes", `${"é".repeat(510)}a.in`, `${"a".repeat(65_532)}.in`],
  ["32 parts", `${"a/".repeat(31)}a.in`, `${"a/".repeat(32)}a.in`],
])("a name may have %s, and no more", async (limit, longest, tooLong) => {
  const { inputs, skipped } = readSet(await readZip(await zip({ [longest]: input, [tooLong]: input })));
  expect(inputs).toMatchObject([{ name: longest }]);
  expect(skipped).toEqual([{ name: expect.stringMatching(/^.{1,200}…$/), reason: expect.stringContaining(limit) }]);
});

test("the names of a zip have a limit in all", async () => {
  const bytes = await zip({ ["a".repeat(600)]: "", ["b".repeat(600)]: "" });
  await expect(openZip(inMemory(bytes), new Allowance(undefined, 4))).rejects.toThrow(withError("too-large", "names"));
});

test("entries that share their bytes are refused", async () => {
  const bytes = await zip({ "a.in": { content: input.repeat(9), compress: false }, "b.in": "" });
  const first = bytes.indexOf("PK\x01\x02");
  // The second entry gets the first's method, checksum, sizes and place, so either would read well alone.
  const sharing = patched(bytes, (header) => {
    bytes.copy(header, 10, first + 10, first + 28);
    header.writeUInt32LE(0, 42);
  });
  await expect(readZip(sharing)).rejects.toThrow(withError("bad-zip", "overlap"));
});

test.each([
  ["past the end of the data", `${input}${"the end\n".repeat(50_000)}`],
  ["that passes for a fault in the file", `${input.replace("10 11", "10 x")}${"the end\n".repeat(200_000)}`],
])("damage %s is found", async (_, content) => {
  const bytes = patched(await zip({ "a.in": content }), (header) => header.writeUInt32LE(1, 16));
  const [test] = readSet(await readZip(bytes)).inputs;
  expect(solveInput(test, {}, () => {})).toMatchObject({ status: "rejected", error: { code: "bad-zip" } });
});

test("an encrypted entry is known without reading it", async () => {
  const bytes = patched(await zip({ "a.in": input, "b.in": input }), (header) => header.writeUInt16LE(1, 8));
  expect((await readZip(bytes)).map(({ encrypted }) => encrypted)).toEqual([undefined, true]);
});

test("a good input is unpacked once", async () => {
  const bytes = await zip({ "a.in": example("patterns.in").repeat(5000) });
  let bytesRead = 0;
  function read(position, length) {
    bytesRead += length;
    return bytes.subarray(position, position + length);
  }
  const [test] = readSet(await openZip({ size: bytes.length, read })).inputs;
  bytesRead = 0;
  expect(solveInput(test, {}, () => {})).toMatchObject({ cases: 10_000 });
  expect(bytesRead).toBeLessThan(bytes.length);
});

test("a look at the start of a file unpacks little of it", async () => {
  const allowance = new Allowance(2 ** 18);
  const { skipped } = readSet(await openZip(inMemory(await zip({ "f1.txt": " ".repeat(4e6) })), allowance));
  expect(skipped).toEqual([{ name: "f1.txt", reason: "not an input, by its content" }]);
  expect(allowance.isSpent).toBe(false);
});

test("when the time is up, no entry is listed and none is unpacked", async () => {
  let isLate = false;
  const allowance = new Allowance(undefined, undefined, () => {
    if (isLate) throw new Error("late");
  });
  const bytes = inMemory(await zip({ "a.in": input }));
  const [{ content }] = await openZip(bytes, allowance);
  isLate = true;
  expect(() => solve(content)).toThrow("late");
  await expect(openZip(bytes, allowance)).rejects.toThrow(/^late$/);
});

test("only the last two inner zips are held, and the others are read again", async () => {
  const bytes = await zip({ "a.in": input });
  const readings = upTo(10).map(() => 0);
  const inner = new InnerZips(new Allowance());
  const files = [];
  for (const index of readings.keys()) {
    function* chunks() {
      readings[index]++;
      yield bytes;
    }
    files.push(...(await inner.open({ name: `${index}.zip`, content: { [Symbol.iterator]: chunks } })));
  }
  for (const { content } of files.toReversed()) expect(solve(content).cases).toBe(3);
  expect(readings).toEqual([2, 2, 2, 2, 2, 2, 2, 2, 1, 1]);
});
