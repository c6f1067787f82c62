// No command destroys work.
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli, example, folderWith } from "../support/files.js";

const [input, output] = [example("patterns.in"), example("patterns.out")];
const FILES = {
  "a.in": input,
  "1.out": output,
  "2.out": output,
  "3.out": `${output}mine\n`,
  "bingo.js": 'require("./card.js");\n',
  "card.js": "// mine\n",
  "cases/1.in": input,
  "cases/1.out": "the setter's own\n",
  "cases/2.in": input,
};

function inFolder(files = FILES) {
  const cwd = folderWith(files);
  return { cwd, run: (...args) => cli(args, { cwd }), read: (name) => readFileSync(join(cwd, name), "utf8") };
}

test.each([
  ["test 370 bingo.js --save bingo.js", "bingo.js"],
  ["test 370 bingo.js --save card.js", "card.js"],
  ["test 370 --save bingo.js -- node bingo.js", "bingo.js"],
  ["test 370 bingo.js --tests cases --save cases/2.in", "cases/2.in"],
  ["check a.in 1.out 2.out 3.out", "3.out"],
  ["check a.in 1.out 2.out a.in", "a.in"],
  ["solve cases -o cases", "cases/1.out"],
])("%s is refused, and keeps %s", (line, file) => {
  const { run, read, cwd } = inFolder();
  expect(run(...line.split(" "))).toMatchObject({ status: 3, stderr: expect.stringContaining(file) });
  expect(read(file)).toBe(FILES[file]);
  expect(existsSync(join(cwd, "cases/2.out"))).toBe(false);
});

test("check writes over an earlier report", () => {
  const { run, read } = inFolder();
  expect(run("check", "a.in", "3.out", "1.out", "report").status).toBe(1);
  expect(read("report")).toMatch(/^Wrong answer/);
  expect(run("check", "a.in", "2.out", "1.out", "report").status).toBe(0);
  expect(read("report")).toMatch(/^Accepted/);
});

test("solve replaces a set's own answers with --force, and those in an answers folder always", () => {
  const { run, read } = inFolder({ ...FILES, "got/1.out": "old" });
  expect(run("solve", "cases", "-o", "got").status).toBe(0);
  expect(read("got/1.out")).toBe(output);
  expect(run("solve", "cases", "-o", "cases", "--force").status).toBe(0);
  expect(read("cases/1.out")).toBe(output);
  expect(run("solve", "cases", "-o", "cases").status).toBe(0);
});

test("solve leaves a set's own answer to an input that it rejects", () => {
  const { run, read } = inFolder({ "cases/1.in": "1 2 x\n", "cases/1.out": "mine" });
  expect(run("solve", "cases", "-o", "cases").status).toBe(1);
  expect(read("cases/1.out")).toBe("mine");
});

test("generate keeps another seed's tests and an edited handout, unless forced", () => {
  const { run, read, cwd } = inFolder({});
  const generate = (...more) => run("generate", "players", "--out", "t", ...more).status;
  generate();
  const first = read("t/01-row-1.in");
  expect(generate("--seed", "2")).toBe(3);
  expect(read("t/01-row-1.in")).toBe(first);
  writeFileSync(join(cwd, "t/HANDOUT.md"), "Due on Friday");
  expect(generate()).toBe(3);
  expect(generate("--seed", "2", "--force")).toBe(0);
  expect(read("t/01-row-1.in")).not.toBe(first);
});

test("a Kattis package has no open case unless asked, and the handout says whether they count", () => {
  const { run, read, cwd } = inFolder({});
  run("generate", "370", "--out", "k", "--layout", "kattis");
  run("generate", "370", "--out", "r", "--layout", "kattis", "--with-rulings");
  expect(readdirSync(join(cwd, "k/data/secret"))).toHaveLength(2 * 26);
  expect(readdirSync(join(cwd, "r/data/secret"))).toHaveLength(2 * 39);
  expect(read("k/HANDOUT.md")).toMatch(/They do not count.*second call.*g\+\+/s);
  expect(read("r/HANDOUT.md")).toContain("They count");
});
