// The command's part in marking a class of programs. tests/real has the compilers and the sandbox.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { INPUT, RIGHT } from "../support/classes.js";
import { cli, folderWith } from "../support/files.js";
import { unzip, zip } from "../support/zips.js";

const C_MAIN = "int main() {}";

describe("mark", () => {
  const ANSWER = `process.stdout.write(${JSON.stringify(RIGHT)})`;
  const RUN = ["--run", "--no-sandbox", "--time-limit", "60"];

  function mark(files, args, env = process.env) {
    const cwd = folderWith({ "cases/1.in": INPUT, ...files });
    return { cwd, ...cli(["mark", "cases", "class", ...args], { cwd, env }) };
  }

  test("--run fills the sheet and the feedback zip from a Canvas download", async () => {
    const sheet = (...grades) =>
      `Student,ID,Section,Bingo (5)\nPoints Possible,,,10\n${grades.map((grade, id) => `S${id},${id},A,${grade}\n`).join("")}`;
    const files = {
      "class/al_0_10_hw.zip": await zip({ "src/a.js": ANSWER }),
      "class/bo_LATE_1_11_main.js": 'require("./say")',
      "class/bo_LATE_1_12_say-1.js": ANSWER,
      "class/cy_2_13_a.js": "console.log(",
      "class/di_3_14_a.js": ANSWER,
      "class/di_3_15_b.js": "0",
      "class/sheet.csv": sheet("", "", "", "", ""),
    };
    const { cwd, stdout, stderr } = mark(files, [...RUN, "--sheet", "class/sheet.csv", "--feedback-zip", "back.zip"]);
    expect(stdout).toBe(sheet("10.00", "10.00", "0.00", "", ""));
    expect(stderr).toMatch(
      /a Canvas download.*di: ambiguous.*Late: bo.*nothing was handed in: S4.*could not be marked: di/s,
    );
    const feedback = await unzip(readFileSync(join(cwd, "back.zip")));
    expect(feedback["al_0_10_feedback.txt"]).toContain("Program: hw.zip/src/a.js (JavaScript)");
    expect(feedback["cy_2_13_feedback.txt"]).toMatch(/Compile error.*SyntaxError/s);
  });

  test("--run names a program that is no student's, and a student whose program never runs", () => {
    const files = {
      "class/al_1_10_a.js": 'require("./part-1")',
      "class/al_1_11_part-1.js": ANSWER,
      "class/bo_2_12_a.js": 'require("no-such-library")',
      "class/cy.js": ANSWER,
    };
    const { stderr } = mark(files, RUN);
    expect(stderr).toMatch(/cy\.js: is no student's.*1 passed all\n +1 {2}runtime-error.*on every test: bo\n/s);
  });

  test("--run takes a lone student's files for one program", () => {
    const { stdout } = mark({ "class/al/main.js": 'require("./say")', "class/al/say.js": ANSWER }, RUN);
    expect(stdout).toBe("student,passed,tests,'1,causes\nal,1,1,accepted,\n");
  });

  test("--run gives every test its chance, however often the program hangs", () => {
    const tests = Object.fromEntries([2, 3, 4].map((name) => [`cases/${name}.in`, INPUT]));
    const files = { ...tests, "class/al.js": "setTimeout(() => {}, 60000)" };
    const { stdout } = mark(files, [...RUN, "--time-limit", "0.05", "--json"]);
    const [{ program }] = JSON.parse(stdout).students;
    expect(program.report).toContain("4 of 4 tests fail");
  });

  test("the set may lie in the class's folder", () => {
    const cwd = folderWith({ "week 1/1.in": INPUT, "week 1/1.out": RIGHT, "al/1.out": RIGHT.trim() });
    expect(cli(["mark", "week 1", ".", "--lenient"], { cwd }).stdout).toBe(
      "student,passed,tests,'1,causes\nal,1,1,presentation-error,\n",
    );
  });

  test.each([
    ["a missing compiler", { "class/al/a.c": C_MAIN }, RUN, "C needs gcc"],
    [
      "a missing sandbox",
      { "class/al/a.js": ANSWER },
      ["--run"],
      "--no-sandbox runs the students' code with all of your own rights",
    ],
    ["a class with no programs", { "class/al/1.out": RIGHT }, RUN, "should be programs"],
    ["a flag without its fellow", { "class/al/1.out": RIGHT }, ["--column", "x"], "--column needs --sheet"],
  ])("%s is the teacher's error, not a student's zero", (_, files, args, reason) => {
    expect(mark(files, args, { PATH: "" })).toMatchObject({
      status: 3,
      stdout: "",
      stderr: expect.stringContaining(reason),
    });
  });
});
