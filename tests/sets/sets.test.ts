import { expect, test } from "vitest";
import { readSet } from "../../lib/sets/set.js";
import { upTo } from "../support/arbitraries.js";
import { example, utf16 } from "../support/files.js";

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
  ["001.dat", "001.ans", "001.dat", "001.dat.ans"],
  ["input/001.dat", "output/001.ans", "001.dat", "input/001.dat.ans"],
  ["1.in", "1.ok", "1", "1.out"],
  ["caf\u00e9.in", "cafe\u0301.out", "caf\u00e9", "caf\u00e9.out"],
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
  expect(inputs.map(({ name }) => name)).toEqual(["9", "10"]);
  expect(skipped).toHaveLength(Object.keys(others).length);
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

test("each clash of answers' names is marked, and the names stay short", () => {
  const { inputs } = readSet(upTo(2000).map(() => ({ name: "a.in", content: input })));
  expect(inputs.slice(0, 3)).toMatchObject([
    { answerName: "a.out" },
    { answerName: "a.out.ans", renamedFrom: "a.out" },
    { answerName: "a.out.3.ans", renamedFrom: "a.out" },
  ]);
  expect(inputs[0].renamedFrom).toBeUndefined();
  expect(inputs.at(-1).answerName).toBe("a.out.2000.ans");
});

test("an accent makes one name, whether or not it is written apart from its letter", () => {
  const { inputs } = setOf({ "caf\u00e9.in": input, "cafe\u0301.in": input });
  expect(inputs[1].renamedFrom).toBeDefined();
});

test.each([
  ["02", "02.a", "3\nann\n1 2"],
  ["02.txt", "02.out", ""],
  ["002.dat", "002.ans", "oops"],
])("%s is a test, as %s lies beside it, though it holds no card", (name, answer, content) => {
  expect(setOf({ [name]: content, [answer]: "" }).inputs).toMatchObject([{ name, answer: { name: answer } }]);
});

test("a note beside an input and its answer is no test", () => {
  const { inputs } = setOf({ "1.in": input, "1.out": "", "1.txt": "a tie", "1.note": "a tie" });
  expect(inputs).toMatchObject([{ name: "1.in", answer: { name: "1.out" } }]);
});

test("an answer goes to the input whose name is closest to its own", () => {
  const { inputs } = setOf({ "A.in": input, "a.in": input, "a.dat": input, "A.out": "", "a.out": "" });
  expect(Object.fromEntries(inputs.map(({ name, answer }) => [name, answer?.name]))).toEqual({
    "A.in": "A.out",
    "a.in": "a.out",
    "a.dat": undefined,
  });
});

test("a caller's check stops the reading of a set between two files", () => {
  const read = [];
  const entries = ["1", "2"].map((name) => ({
    name,
    get content() {
      read.push(name);
      return input;
    },
  }));
  function check() {
    if (read.length > 0) throw new Error("late");
  }
  expect(() => readSet(entries, { check })).toThrow("late");
  expect(read).toEqual(["1"]);
});

test("a set may hold 10,000 files, and no more", () => {
  const entries = upTo(10_001).map((n) => ({ name: `${n}.in`, content: "" }));
  expect(readSet([...entries.slice(1), { name: ".DS_Store", content: "" }]).inputs).toHaveLength(10_000);
  expect(() => readSet(entries)).toThrow(expect.objectContaining({ code: "too-large" }));
});
