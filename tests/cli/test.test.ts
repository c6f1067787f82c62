// `test` on real processes.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CLI, cli, example, folderWith } from "../support/files.js";

const set = () => Object.fromEntries([1, 2, 3, 4, 5].map((n) => [`set/${n}.in`, example("traditional.in")]));
const node = (code) => ["--", process.execPath, "-e", code];
const ANSWER = 'console.log("BINGO after 14 numbers announced")';

function run(args, cwd = folderWith(set())) {
  const { status, stdout, stderr } = cli(["test", "traditional", "--tests", "set", ...args], { cwd });
  return { status, stdout, stderr, cwd, result: args.includes("--json") ? JSON.parse(stdout) : undefined };
}

function isRunning(pid) {
  try {
    process.kill(pid, 0);
    return !/^\d+ \(.*\) Z/.test(existsSync("/proc/self") ? readFileSync(`/proc/${pid}/stat`, "utf8") : "");
  } catch {
    return false;
  }
}

test("a right program passes the generated suite", () => {
  expect(cli(["test", "players", "--", process.execPath, CLI, "solve"])).toMatchObject({
    status: 0,
    stdout: "Accepted: all 35 tests pass\n",
  });
});

test("a wrong one is shown its failing tests, its cause and the card, and --save keeps the input", () => {
  const { status, stdout, cwd } = run(["--save", "small.in", ...node(ANSWER.replace("14", "13"))]);
  expect([status, stdout]).toEqual([
    1,
    expect.stringMatching(/5 of 5 tests fail.*1, 2, 3, 4 and 5.*count-one-too-low.*\[14\]\*/s),
  ]);
  expect(readFileSync(join(cwd, "small.in"), "utf8")).toBe(example("traditional.in"));
});

test("white space alone exits 2, and arguments reach the program as they are", () => {
  const code = 'process.stdout.write(process.argv[1] === "*; $HOME" ? "BINGO after 14 numbers announced" : "")';
  expect(run([...node(code), "*; $HOME"]).status).toBe(2);
});

test("a crash gives its status and the end of standard error, as text", () => {
  const code = `${ANSWER}; console.error("x".repeat(9000) + "\\x1b[2J boom"); process.exitCode = 7`;
  const { status, result } = run(["--json", ...node(code)]);
  expect([status, result.verdict, result.reproducer.status]).toEqual([1, "runtime-error", 7]);
  expect(result.tests[0].stderr).toMatch(/^x{1000,2000}.\[2J boom\n$/);
  expect(run(node(code.replace("9000", "9"))).stdout).toMatch(/status 7.*x\\x1b\[2J boom/s);
});

test("a flood is stopped", () => {
  const { result } = run([
    "--json",
    "--time-limit",
    "60",
    ...node('for (;;) try { fs.writeSync(1, "y\\n".repeat(30000)) } catch {}'),
  ]);
  expect([result.verdict, result.findings[0].code]).toEqual(["output-limit", "too-long"]);
});

const HANG = `
  const child = child_process.spawn(process.execPath, ["-e", "setInterval(() => {}, 1000)"], { stdio: "inherit" });
  fs.appendFileSync("pids", process.pid + " " + child.pid + " ");
  setInterval(() => {}, 1000);`;
const pidsIn = (cwd) =>
  existsSync(join(cwd, "pids")) ? readFileSync(join(cwd, "pids"), "utf8").trim().split(" ").map(Number) : [];

test("a hang is given up on after three tests, and its children are stopped", async () => {
  const { result, cwd } = run(["--json", "--time-limit", "1", ...node(HANG)]);
  expect([result.verdict, result.tests.length, result.notRun]).toEqual(["time-limit", 3, ["4", "5"]]);
  await expect
    .poll(() => pidsIn(cwd).map(isRunning))
    .toSatisfy((states) => states.length > 0 && !states.includes(true));
});

test.skipIf(process.platform === "win32")("Ctrl-C stops the program and its children", async () => {
  const cwd = folderWith();
  const command = spawn(process.execPath, [CLI, "test", "players", "--time-limit", "100", ...node(HANG)], { cwd });
  await expect.poll(() => pidsIn(cwd).length, { timeout: 60_000 }).toBe(2);
  command.kill("SIGINT");
  expect(await once(command, "exit")).toEqual([130, null]);
  await expect.poll(() => pidsIn(cwd).map(isRunning)).toEqual([false, false]);
});

test.each([
  [["--", "./absent"], "cannot start ./absent"],
  [["--time-limit", "0", "--", "x"], "--time-limit"],
  [[], "usage"],
])("%j exits 3", (args, cause) => {
  expect(run(args)).toMatchObject({ status: 3, stderr: expect.stringContaining(cause) });
});
