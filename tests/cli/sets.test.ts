import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { cli, example, folderWith } from "../support/files.js";
import { renamed, zip } from "../support/zips.js";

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
    expect([list("got"), read("got/b/output2.txt")]).toEqual([["a.out", "b/output2.txt", "bad.out.stale"], output]);
    expect(run("solve", set)).toMatchObject({ status: 3, stderr: expect.stringContaining("-o DIR") });
  });

  test("validate checks the answers too, and audit goes on past a bad input", async () => {
    const { run } = await open();
    expect(run("validate", set)).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(
        /a.in: valid patterns, with the right answer.*output2.txt: wrong answer on line 4.*bad.in: invalid/s,
      ),
    });
    expect(run("audit", set)).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("by 2 files"),
      stderr: expect.stringContaining("bad.in:1:5"),
    });
  });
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
  expect([readdirSync(join(cwd, "got")), existsSync(join(cwd, "b.out"))]).toEqual([["a.out"], false]);
});

test("a pattern that names no file is expanded", () => {
  const { run } = inFolder({ "t (1)/a.in": input, "t (1)/b.in": input });
  expect(run("validate", "t (1)/*.in").stdout).toBe("t (1)/a.in: valid patterns\nt (1)/b.in: valid patterns\n");
  expect(run("validate", "*.none")).toMatchObject({
    status: 3,
    stderr: expect.stringContaining("*.none: no such file"),
  });
});

describe("mark", () => {
  const files = {
    ...under("cases", { "1.in": input, "2.in": input }),
    ...under("class", { "Zoë/1.out": output, "Zoë/2.out": output, "con/1.out": output.replace("FREE", "0") }),
  };

  test("prints a gradebook, and writes feedback", () => {
    const { run, list, read } = inFolder(files);
    expect(run("mark", "cases", "class", "--bom", "--feedback", "notes")).toMatchObject({
      status: 0,
      stdout:
        "\ufeffstudent,passed,tests,'1,'2,causes\ncon,0,2,wrong-answer,missing,zero-for-free\nZoë,2,2,accepted,accepted,\n",
      stderr: expect.stringMatching(/1 passed all\n +1 {2}zero-for-free/),
    });
    expect([list("notes"), read("notes/_con.txt")]).toEqual([
      ["Zoë.txt", "_con.txt"],
      expect.stringMatching(/0 of 2.*No file was handed in: 2.*zero-for-free/s),
    ]);
    expect(
      JSON.parse(run("mark", "cases/1.in", "class", "--json").stdout).students.map(({ passed }) => passed),
    ).toEqual([0, 1]);
  });

  test("refuses several inputs, and shows the right form", () => {
    expect(inFolder(files).run("mark", "cases/*.in", "class/*/*.out")).toMatchObject({
      status: 3,
      stdout: "",
      stderr: expect.stringContaining("mark SET CLASS"),
    });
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
  expect([run("generate", "players", "--out", "k", "--layout", "kattis").status, list("k")]).toEqual([0, before]);
  expect(read("k/problem.yaml")).toContain("case_sensitive space_change_sensitive");
});

test("check writes testlib's report file, but never over a file that it reads", () => {
  const { run, read } = inFolder(SET);
  expect(run("check", "a.in", "b/output2.txt", "a.out", "report").status).toBe(1);
  expect(read("report")).toMatch(/^Wrong answer.*zero-for-free/s);
  expect([run("check", "a.in", "a.out", "a.out", "a.in").status, read("a.in")]).toEqual([3, input]);
});
