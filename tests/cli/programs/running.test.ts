// Building and running real processes, through `test`.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { CLI, cli, example, folderWith } from "../../support/files.js";
import { isRunning } from "../../support/processes.js";

const shell = (code) => ["--", "sh", "-c", code];
const RIGHT = "BINGO after 14 numbers announced";
const ANSWER = `console.log("${RIGHT}")`;
const LINUX = process.platform === "linux";

/** Tests a program on the sample, in a folder that has these files too. */
function run(args, files = {}) {
  const cwd = folderWith({ "set/1.in": example("traditional.in"), ...files });
  const { status, stdout, stderr } = cli(["test", "traditional", "--tests", "set", ...args], { cwd });
  return { status, stdout, stderr, cwd, result: args.includes("--json") ? JSON.parse(stdout) : undefined };
}

const pidsIn = (cwd) =>
  existsSync(join(cwd, "pids")) ? readFileSync(join(cwd, "pids"), "utf8").trim().split(/\s+/).map(Number) : [];

async function expectAllStopped(cwd) {
  expect(pidsIn(cwd)).not.toEqual([]);
  await expect.poll(() => pidsIn(cwd).filter(isRunning), { timeout: 10_000 }).toEqual([]);
}

test("a crash gives its status and the end of standard error, which a cut inside a letter does not garble", () => {
  const words = `${"я".repeat(5000)}\x1b[2J ошибка!\n`;
  const { status, result } = run(["--json", ...shell("cat words >&2; exit 7")], { words });
  expect(status).toBe(1);
  expect(result.tests[0]).toMatchObject({ verdict: "runtime-error", status: 7 });
  expect(result.tests[0].stderr).toMatch(/^\ufffdя{900,1000}.\[2J ошибка!\n$/);
  expect(run(shell("tail -c 21 words >&2; exit 7"), { words }).stdout).toMatch(/status 7.*я\\x1b\[2J ошибка!/s);
});

test("death by a signal is a crash, even after the right answer", () => {
  const { result } = run(["--json", ...shell(`echo ${RIGHT}; kill -s SEGV $$`)]);
  expect(result.tests[0]).toMatchObject({ verdict: "runtime-error", status: "SIGSEGV" });
});

test("a program may open /dev/stdin, /dev/stdout and /dev/stderr, again and again", () => {
  const code =
    "set -e; cat /dev/stdin >/dev/stderr; printf BINGO >/dev/stdout; echo ' after 14 numbers announced' >/dev/stdout";
  expect(run(shell(code)).status).toBe(0);
});

test("a flood is stopped, also through /dev/stdout", () => {
  const { result } = run(["--json", "--time-limit", "60", ...shell("yes | head -c 500000000 >/dev/stdout")]);
  expect(result.verdict).toBe("output-limit");
});

describe("nothing outlives the command", () => {
  // Each child ends by itself in a minute. With no environment, only its process group gives it away.
  const CHILD = "env -i sleep 60 & echo $$ $! >>pids";
  const ESCAPED = "setsid sleep 60 >/dev/null 2>&1 & echo $! >>pids; timeout 60 sleep 60 & echo $! >>pids; sleep 0.1";

  test("a hang is given up on after three tests, and its children are stopped", async () => {
    const more = Object.fromEntries([2, 3, 4].map((name) => [`set/${name}.in`, example("traditional.in")]));
    const { result, cwd } = run(["--json", "--time-limit", "0.05", ...shell(`${CHILD}; while :; do :; done`)], more);
    expect(result).toMatchObject({ verdict: "time-limit", notRun: ["4"] });
    await expectAllStopped(cwd);
  });

  test("a child is stopped when the program ends as it should", async () => {
    const { status, cwd } = run(shell(`${CHILD}; sleep 0.1; echo ${RIGHT}`));
    expect(status).toBe(0);
    await expectAllStopped(cwd);
  });

  test.runIf(LINUX)("so are children under setsid and timeout", async () => {
    const { status, cwd } = run(shell(`${ESCAPED}; echo ${RIGHT}`));
    expect(status).toBe(0);
    await expectAllStopped(cwd);
  });

  test.each([
    ["SIGINT", 130],
    ["SIGQUIT", 131],
  ])("%s stops the program and its children", async (signal, status) => {
    const cwd = folderWith();
    const command = spawn(
      process.execPath,
      [CLI, "test", "players", "--time-limit", "100", ...shell(`${CHILD}; wait`)],
      { cwd },
    );
    await expect.poll(() => pidsIn(cwd).length, { timeout: 60_000 }).toBe(2);
    command.kill(signal);
    const [exitCode] = await once(command, "exit");
    expect(exitCode).toBe(status);
    await expectAllStopped(cwd);
  });
});

describe("a source", () => {
  const SLOW = ["--time-limit", "60"];
  const PARTS = { "my/main.js": 'if (process.env.ONLINE_JUDGE) require("./say.js")', "my/say.js": ANSWER };

  test("a file is built with what it imports, as a judge would, whatever package it lies in", () => {
    const files = { ...PARTS, "my/other.js": "(", "package.json": '{ "type": "module" }' };
    expect(run([...SLOW, "my/main.js"], files).status).toBe(0);
  });

  test("a folder's one program is found, and of two none is guessed", () => {
    expect(run([...SLOW, "my"], PARTS).status).toBe(0);
    expect(run(["my"], { ...PARTS, "my/old.js": "0" })).toMatchObject({
      status: 3,
      stderr: expect.stringMatching(/old.js and main.js may be the program/),
    });
  });

  test("a failed build gives the compiler's words, and exits 1", () => {
    const { status, result } = run(["--json", "a.js"], { "a.js": "console.log(" });
    expect(status).toBe(1);
    expect(result).toMatchObject({
      verdict: "compile-error",
      compilerOutput: expect.stringMatching(/^a.js:1.*SyntaxError/s),
    });
  });

  test("it has a deep stack, an empty folder for each run, and none of the user's settings for Node", () => {
    const code = `const depth = (n) => n && 1 + depth(n - 1); depth(${LINUX ? 200_000 : 1});
      require("fs").writeFileSync("left", "", { flag: "wx" }); if (!process.env.NODE_ENV) ${ANSWER}`;
    expect(process.env.NODE_ENV, "a setting that the command inherits").toBe("test");
    expect(run([...SLOW, "a.js"], { "a.js": code, "set/2.in": example("traditional.in") }).status).toBe(0);
  });

  test("after --, an executable script stays a command", () => {
    const cwd = folderWith({ "set/1.in": example("traditional.in"), "a.py": `#!/bin/sh\necho ${RIGHT}\n` });
    chmodSync(join(cwd, "a.py"), 0o755);
    expect(cli(["test", "traditional", "--tests", "set", "--", "./a.py"], { cwd }).status).toBe(0);
  });
});
