// `mark`: one input, and a row for each output.
import { expect, test } from "vitest";
import { mark, markSheetCsv } from "../../lib/index.js";
import { example } from "../support/files.js";

const input = example("patterns.in");
const right = example("patterns.out");
const named = (contents) => contents.map((content, index) => ({ name: `s${index}`, content }));

test("every file gets a row, and the commonest mistake comes first", () => {
  const broken = { [Symbol.iterator]: () => ({ next: () => expect.unreachable("disk fault") }) };
  const zero = right.replace("FREE", "0");
  const sheet = mark(input, named([right, broken, right.slice(0, -1), zero, zero]));
  expect(markSheetCsv(sheet).split("\n")).toEqual([
    "file,verdict,cases right,cases,first wrong case,mistakes",
    "s0,accepted,2,2,,",
    "s1,unreadable,0,2,,",
    expect.stringMatching(/^s2,presentation-error,2,2,,/),
    "s3,wrong-answer,1,2,1,zero-for-free",
    "s4,wrong-answer,1,2,1,zero-for-free",
    "",
  ]);
  expect(sheet.summary[0]).toMatchObject({ id: "zero-for-free", files: 2 });
});

test("a cause that the output does not prove is no mistake", () => {
  const sheet = mark(example("traditional.in"), named([example("traditional.out").replace("14", "13")]));
  expect(sheet.rows).toMatchObject([{ causes: ["count-one-too-low"], certain: false, mistakes: [] }]);
  expect(sheet.summary).toEqual([]);
});

test.each([
  ["=1+1", "'=1+1"],
  ["@a", "'@a"],
  [" -2+3", "' -2+3"],
  ["007", "'007"],
  ["1e5", "'1e5"],
  ["Ee", "Ee"],
  ['a,"b"', '"a,""b"""'],
  ["\ta\nb", String.raw`\x09a\x0ab`],
])("the name %j stays text", (name, cell) => {
  expect(markSheetCsv(mark(input, [{ name, content: right }])).split("\n")[1]).toBe(`${cell},accepted,2,2,,`);
});
