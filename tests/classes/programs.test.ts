// The command's part in marking a class of programs. tests/real has the compilers and the sandbox.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { INPUT, RIGHT } from "../support/classes.js";
import { cli, example, folderWith } from "../support/files.js";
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
    const row = (grade, id) => `${["Al", "Bo", "Cy", "Di", "Ed"][id]},${id},A,${grade}\n`;
    const sheet = (...grades) => `Student,ID,Section,Bingo (5)\nPoints Possible,,,10\n${grades.map(row).join("")}`;
    const files = {
      "class/al_0_10_hw.zip": await zip({ "src/a.js": ANSWER }),
      "class/bo_LATE_1_11_main.js": 'require("./say")',
      "class/bo_LATE_1_12_say-1.js": ANSWER,
      "class/cy_2_13_a.js": "console.log(",
      "class/di_3_14_a.js": ANSWER,
      "class/di_3_15_b.js": "0",
      "class/stray.js": ANSWER,
      "class/sheet.csv": sheet("", "", "", "", ""),
    };
    const returning = ["--sheet", "class/sheet.csv", "--column", "Bingo", "--feedback-zip", "back.zip"];
    const { cwd, stdout, stderr } = mark(files, [...RUN, ...returning]);
    expect(stdout).toBe(sheet("10.00", "10.00", "", "", ""));
    expect(stderr).toMatch(
      /stray\.js: is no student's.*Late: bo.*cy \(2\): the program does not build.*di \(3\): .*Ed/s,
    );
    const feedback = await unzip(readFileSync(join(cwd, "back.zip")));
    expect(feedback["al_0_10_feedback.txt"]).toContain("Program: hw.zip/src/a.js (JavaScript)");
    expect(feedback["cy_2_13_feedback.txt"]).toMatch(/Compile error.*SyntaxError/s);
  });

  test("--run takes a lone student's files for one program", () => {
    const { stdout } = mark({ "class/al/main.js": 'require("./say")', "class/al/say.js": ANSWER }, RUN);
    expect(stdout).toBe("student,passed,tests,'1,causes,id,held\nal,1,1,accepted,,,\n");
  });

  test("--run on another problem's tests is an error, also for one student", () => {
    const program = `process.stdout.write(${JSON.stringify(example("traditional.out"))})`;
    expect(mark({ "class/al/a.js": program }, RUN)).toMatchObject({
      status: 3,
      stderr: expect.stringContaining("answers traditional, but the tests are for players"),
    });
  });

  test("the set may lie in the class's folder", () => {
    const cwd = folderWith({ "week 1/1.in": INPUT, "week 1/1.out": RIGHT, "al/1.out": RIGHT.trim() });
    expect(cli(["mark", "week 1", ".", "--lenient"], { cwd }).stdout).toBe(
      "student,passed,tests,'1,causes,id,held\nal,1,1,presentation-error,,,\n",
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
