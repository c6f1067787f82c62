// `test` on real processes.
import { join } from "node:path";
import { expect, test } from "vitest";
import { generate } from "../../lib/index.js";
import { CLI, cli, example, folderWith } from "../support/files.js";

const shell = (code) => ["--", "sh", "-c", code];
const RIGHT = "BINGO after 14 numbers announced";

/** Tests a program on the sample, in a folder that has these files too. */
function run(args, files = {}) {
  const cwd = folderWith({ "set/1.in": example("traditional.in"), ...files });
  const { status, stdout, stderr } = cli(["test", "traditional", "--tests", "set", ...args], { cwd });
  return { status, stdout, stderr, cwd, result: args.includes("--json") ? JSON.parse(stdout) : undefined };
}

test("a right program passes the generated suite, of a problem that is named by its number", () => {
  expect(cli(["test", "10813", "--time-limit", "60", "--", process.execPath, CLI, "solve"])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(`Accepted: all ${generate("traditional").length} tests pass\n`),
  });
});

test("a wrong one is shown the card, and --save keeps an input", () => {
  const { status, stdout, cwd } = run([
    "--save",
    "small.in",
    ...shell(`cat >/dev/null; echo ${RIGHT.replace("14", "13")}`),
  ]);
  expect(status).toBe(1);
  expect(stdout).toMatch(/^Wrong answer.*FREE.*saved as small.in/s);
  expect(cli(["solve", join(cwd, "small.in")]).stdout).toMatch(/^BINGO after/);
});

test("white space alone exits 2, or 0 if lenient, and arguments reach the program as they are", () => {
  const program = [...shell(`test "$0" = '*; $HOME' && printf '${RIGHT}'`), "*; $HOME"];
  expect(run(program).status).toBe(2);
  expect(run(["--json", "--lenient", ...program])).toMatchObject({
    status: 0,
    result: { verdict: "presentation-error" },
  });
});

test.each([
  [["--", "./absent"], "cannot start ./absent"],
  [["--time-limit", "0", "--", "x"], "--time-limit"],
  [["set"], "holds no program"],
  [[], "usage"],
])("%j exits 3", (args, cause) => {
  expect(run(args)).toMatchObject({ status: 3, stderr: expect.stringContaining(cause) });
});

test("an answer beside a test that differs from ours stops the run, and a test's warning is shown", () => {
  const program = shell(`echo ${RIGHT}`);
  expect(run(program, { "set/1.out": `${RIGHT.replace("14", "15")}\n` })).toMatchObject({
    status: 3,
    stderr: expect.stringContaining("1.out is itself wrong"),
  });
  expect(run(program, { "set/1.in": `Week 1\n${example("traditional.in")}` })).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("warning: 1.in, line 1"),
  });
});
