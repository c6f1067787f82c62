import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { cli, example, folderWith } from "../support/files.js";
import { patched, renamed, withRawNames, zip } from "../support/zips.js";

const [input, output] = [example("patterns.in"), example("patterns.out")];
const SET = {
  "a.in": input,
  "a.out": output,
  "b/input2.txt": input,
  "b/output2.txt": output.replace("FREE", "0"),
  "bad.in": "1 2 x 4 5\n",
  README: "",
};
const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, content]) => [`${folder}/${name}`, content]));

function inFolder(files) {
  const cwd = folderWith(files);
  const list = (folder) =>
    readdirSync(join(cwd, folder), { recursive: true })
      .filter((name) => name.includes("."))
      .sort();
  return { cwd, list, run: (...args) => cli(args, { cwd }), read: (name) => readFileSync(join(cwd, name), "utf8") };
}

describe.each(["set", "set.zip"])("%s", (set) => {
  const open = async () => inFolder({ ...under("set", SET), "set.zip": await zip(SET), "got/bad.out": "old" });

  test("solve writes an answer for each good input, and lists what it skips", async () => {
    const { run, list, read } = await open();
    expect(run("solve", set, "-o", "got")).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/2 answers.*README: skipped.*bad.in:1:5: error/s),
    });
    expect(list("got")).toEqual(["a.out", "b/output2.txt", "bad.out.stale"]);
    expect(read("got/b/output2.txt")).toBe(output);
    expect(run("solve", set)).toMatchObject({ status: 3, stderr: expect.stringContaining("-o DIR") });
  });

  test("validate checks the answers too, and audit goes on past a bad input", async () => {
    const { run } = await open();
    expect(run("validate", set)).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(
        /a.in: valid patterns, with the right answer.*output2.txt: wrong answer on line 4.*bad.in: invalid/s,
      ),
      stderr: expect.not.stringMatching(/skipped.*answer/),
    });
    expect(run("audit", set)).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("by 2 files"),
      stderr: expect.stringContaining("bad.in:1:5"),
    });
  });
});

test("validate fails on each kind of broken test, and warns of what has no partner", () => {
  const { run } = inFolder(
    under("set", {
      "1.dat": input,
      "1.ans": "BINGO\n",
      2: input.slice(0, 20),
      "2.a": output,
      "3.in": input,
      "3.ans": output.replaceAll("\n", "\r\n"),
      "4.in": input,
      "4.ans": output,
      "4.out": `${output}\n`,
      "5.in": input,
      "6.ans": output,
    }),
  );
  const { stdout, stderr } = run("validate", "set");
  expect(stdout.split("\n")).toEqual([
    "set/1.dat: valid patterns",
    "set/1.ans: wrong answer on line 1",
    expect.stringContaining("set/2: invalid"),
    "set/3.in: valid patterns",
    "set/3.ans: invalid: line 1 ends in CRLF or CR, not LF",
    "set/4.in: valid patterns",
    "set/4.out: wrong white space on line 10",
    "set/5.in: valid patterns",
    "",
  ]);
  expect(stderr).toContain("set/5.in: warning: an input with no answer");
  expect(stderr).toContain("set/6.ans: warning: an answer with no input");
});

test.each([
  [1, "an answer in CRLF", { "1.in": input, "1.ans": output.replaceAll("\n", "\r\n") }],
  [1, "a wrong second answer", { "1.in": input, "1.ans": output, "1.out": "" }],
  [0, "an answer with no input", { "1.in": input, "1.ans": output, "2.ans": output }],
])("validate exits %i for %s", (status, _, files) => {
  expect(inFolder(under("set", files)).run("validate", "set").status).toBe(status);
});

test("validate blames damage in a zip on the file that has it", async () => {
  const damage = (header) => header.writeUInt32LE(1, 16);
  const { run } = inFolder({
    "input.zip": patched(await zip({ "a.in": `${input}${"the end\n".repeat(200_000)}` }), damage),
    "answer.zip": patched(await zip({ "a.in": input, "a.out": output }), damage),
  });
  expect(JSON.parse(run("validate", "input.zip", "answer.zip", "--json").stdout)).toMatchObject([
    { valid: false, faults: [{ code: "bad-zip" }] },
    { valid: true, answer: { file: "answer.zip/a.out", message: expect.stringContaining("damaged") } },
  ]);
});

test("solve says when it renames an answer", () => {
  const { run, list } = inFolder(under("set", { "a.in": input, "a.inp": input }));
  expect(run("solve", "set", "-o", "got").stderr).toContain("set/a.inp: warning: its answer is renamed a.out.ans");
  expect(list("got")).toEqual(["a.out", "a.out.ans"]);
});

test("names that are not UTF-8 get a warning, or are read as --zip-encoding says", async () => {
  const { run, list } = inFolder({ "s.zip": await withRawNames({ "\x95\\.in": input }) });
  expect(run("validate", "s.zip")).toMatchObject({ status: 0, stderr: expect.stringContaining("--zip-encoding") });
  expect(run("solve", "s.zip", "-o", "got", "--zip-encoding", "Shift_JIS")).toMatchObject({ status: 0, stderr: "" });
  expect(list("got")).toEqual(["表.out"]);
  for (const label of ["klingon", "utf-16le"]) {
    expect(run("audit", "s.zip", "--zip-encoding", label)).toMatchObject({
      status: 3,
      stderr: expect.stringContaining(`not "${label}"`),
    });
  }
});

test("no name or link leads out of the folder", async () => {
  const { run, cwd } = inFolder({
    "s.zip": renamed(await zip({ "a.in": input, "xxxb.in": input }), "../b.in"),
    "set/a.in": input,
    "far.in": input,
  });
  symlinkSync("../far.in", join(cwd, "set/link.in"));
  expect(run("solve", "s.zip", "-o", "got").stderr).toContain("leads outside");
  expect(run("solve", "set", "-o", "got").stderr).toContain("not followed");
  expect(readdirSync(join(cwd, "got"))).toEqual(["a.out"]);
  expect(existsSync(join(cwd, "b.out"))).toBe(false);
});

test("a pattern that names no file is expanded", () => {
  const { run } = inFolder({ "t (1)/a.in": input, "t (1)/b.in": input });
  expect(run("validate", "t (1)/*.in").stdout).toBe("t (1)/a.in: valid patterns\nt (1)/b.in: valid patterns\n");
  expect(run("validate", "*.none")).toMatchObject({
    status: 3,
    stderr: expect.stringContaining("*.none: no such file"),
  });
});

test("generate refuses to mix two problems, and tells Kattis to mind case and white space", () => {
  const { run, list, read } = inFolder({});
  run("generate", "players", "--out", "k", "--layout", "kattis");
  const before = list("k");
  expect(run("generate", "patterns", "--out", "k")).toMatchObject({
    status: 3,
    stderr: expect.stringContaining("holds players tests"),
  });
  expect(run("generate", "players", "--out", "k", "--layout", "kattis").status).toBe(0);
  expect(list("k")).toEqual(before);
  expect(read("k/problem.yaml")).toContain("case_sensitive space_change_sensitive");
});
