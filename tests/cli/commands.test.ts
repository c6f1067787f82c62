import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, readlinkSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { CLI, cli, example, folderWith, SAMPLES, withLine } from "../support/files.js";

const [input, output] = [example("patterns.in"), example("patterns.out")];
const inFolder = (files) => {
  const cwd = folderWith({ "a.in": input, "a.out": output, ...files });
  return { cwd, run: (...args) => cli(args, { cwd }), read: (name) => readFileSync(join(cwd, name), "utf8") };
};

describe("solve", () => {
  test.each(SAMPLES)("$name comes out byte for byte", ({ path, output }) => {
    expect(cli(["solve", path])).toMatchObject({ status: 0, stdout: output });
  });

  test("reads standard input for - or no file", () => {
    for (const args of [[], ["-"]])
      expect(cli(["solve", ...args], { input })).toMatchObject({ status: 0, stdout: output, stderr: "" });
  });

  test("shows an error's line with a caret, and escapes what it shows", () => {
    const { status, stderr } = inFolder({ "b\x07.in": withLine(input, 2, "11\t12 \x1b[2J 14 15") }).run(
      "solve",
      "b\x07.in",
    );
    expect(status).toBe(1);
    expect(stderr.split("\n")).toEqual([
      expect.stringMatching(/^b\\x07\.in:2:7: error: case 1, row 2: .* \[not-a-number\]$/),
      String.raw`    11 12 \x1b[2J 14 15`,
      "          ^",
      "",
    ]);
  });

  test("a warning goes to standard error, and fails the run only when asked to", () => {
    const { run, cwd } = inFolder({ "t.in": `Title\n${input}` });
    expect(run("solve", "t.in")).toMatchObject({
      status: 0,
      stdout: output,
      stderr: expect.stringMatching(/^t.in:1:1: warning:/),
    });
    expect(run("solve", "t.in", "--fail-on-warning", "-o", "t.out").status).toBe(1);
    expect(existsSync(join(cwd, "t.out"))).toBe(false);
    expect(JSON.parse(run("solve", "t.in", "--json").stdout)).toMatchObject({ output, warningCount: 1 });
  });

  test("prints nothing if the input is rejected, however late", () => {
    const open = `${"0 0 0 0 0\n".repeat(5)}0\n`.repeat(25_000);
    expect(cli(["solve"], { input: `${open}1 2\n` })).toMatchObject({ status: 1, stdout: "" });
    expect(cli(["solve"], { input: open }).stdout).toHaveLength(
      25_000 * cli(["solve"], { input: open.slice(0, 52) }).stdout.length,
    );
  });

  test("-o writes all or nothing, through a link, and never over the input", () => {
    const { run, cwd, read } = inFolder({ "late.in": `${input.repeat(3000)}1 2\n`, old: "old" });
    expect(run("solve", "late.in", "-o", "old").status).toBe(1);
    expect(read("old")).toBe("old");
    expect(run("solve", "a.in", "-o", "./a.in").status).toBe(3);
    expect(read("a.in")).toBe(input);
    symlinkSync("old", join(cwd, "link"));
    expect(run("solve", "a.in", "-o", "link").stdout).toBe("");
    expect(read("old")).toBe(output);
    expect(readdirSync(cwd).sort()).toEqual(["a.in", "a.out", "late.in", "link", "old"]);
  });

  describe.skipIf(process.platform === "win32")("-o loses nothing", () => {
    const shell = (cwd, line) =>
      spawnSync("sh", ["-c", line.replace("solve", '"$0" "$1" solve'), process.execPath, CLI], {
        cwd,
        encoding: "utf8",
      });

    test("when it names the file on standard input", () => {
      const { cwd, read } = inFolder();
      expect(shell(cwd, "solve -o a.in <a.in").status).toBe(3);
      expect(read("a.in")).toBe(input);
    });

    test.each(["/dev/stdout", "/dev/fd/1"])("when it names %s, which appends to a log", (path) => {
      const { cwd, read, run } = inFolder({ log: "earlier\n" });
      shell(cwd, `solve a.in -o ${path} >>log`);
      expect(read("log")).toBe(`earlier\n${output}`);
      expect(run("solve", "a.in", "-o", path).stdout).toBe(output);
    });

    test("when it names a link to a file that is not there yet", () => {
      const { cwd, read, run } = inFolder();
      symlinkSync("new.out", join(cwd, "link"));
      run("solve", "a.in", "-o", "link");
      expect(readlinkSync(join(cwd, "link"))).toBe("new.out");
      expect(read("new.out")).toBe(output);
    });
  });

  test("ends quietly when the pipe closes, and loses nothing into a slow one", async () => {
    const { cwd } = inFolder({ "big.in": input.repeat(30_000) });
    const [closed, slow] = [0, 1].map(() => spawn(process.execPath, [CLI, "solve", "big.in"], { cwd }));
    closed.stdout.once("data", () => closed.stdout.destroy());
    const [stderr, [status]] = await Promise.all([text(closed.stderr), once(closed, "exit")]);
    expect(stderr).toBe("");
    expect(status).toBe(0);
    await sleep(200);
    expect((await text(slow.stdout)) === output.repeat(30_000)).toBe(true);
  });
});

test.each([
  [[], "Usage"],
  [["constructor"], "solve, check"],
  [["solve", "absent.in"], "no such file"],
  [["solve", "."], "is a folder"],
  [["solve", "a.in", "--format", "lotto"], "traditional, patterns, players"],
  [["solve", "a.in", "--seed", "1"], 'solve has no option "--seed"'],
  [["solve", "a.in", "-o", "no/where"], "cannot write"],
  [["check", "a.in"], "INPUT OUTPUT"],
  [["check", "a.in", "absent"], "no such file"],
  [["check", "a.out", "a.out"], "a.out:"],
  [["mark", "a.out", "a.out"], "a.out:"],
  [["explain", "a.in", "--case", "3"], "no case 3"],
  [["generate", "players"], "--out"],
  [["generate", "players", "--out", "x", "--seed", "1.5"], "--seed"],
  [["validate", "absent", "a.in"], "no such file"],
])("%j exits 3 and says why", (args, cause) => {
  expect(inFolder().run(...args)).toMatchObject({ status: 3, stderr: expect.stringContaining(cause) });
});

test("help and version", () => {
  expect(cli(["--version"]).stdout).toMatch(/^\d+\.\d+\.\d+\n$/);
  expect(cli(["submit", "--help"])).toMatchObject({ status: 0, stdout: expect.stringContaining("--timeout") });
});

test("check exits by its verdict, and shows what differs", () => {
  const { run } = inFolder({
    tight: output.slice(0, -1),
    zero: output.replace("FREE", "0"),
    odd: output.replace("22", "23"),
  });
  expect(run("check", "a.in", "a.out", "a.out")).toMatchObject({ status: 0, stdout: "Accepted: 2 of 2 cases right\n" });
  expect(run("check", "a.in", "tight")).toMatchObject({
    status: 2,
    stdout: expect.stringMatching(/no-blank-line-after-last-case.*expected: ↵/s),
  });
  expect(run("check", "a.in", "zero")).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/a\.in: 1 of 2.*zero-for-free.*3,3,FREE.*3,3,0/s),
  });
  expect(run("check", "a.in", "a.out", "odd")).toMatchObject({
    status: 3,
    stderr: expect.stringContaining("odd is itself wrong"),
  });
  expect(JSON.parse(run("check", "a.in", "zero", "--json").stdout).firstWrong.case).toBe(1);
});

test("check accepts a right output that is read in many chunks", () => {
  const { run } = inFolder({ "big.in": input.repeat(3000), "big.out": output.repeat(3000) });
  expect(run("check", "big.in", "big.out").status).toBe(0);
});

test("check exits 3 where it cannot tell, and counts every case as a setter's checker", () => {
  const open = `${"0 0 0 0 0\n".repeat(5)}0\n`;
  const { run } = inFolder({
    "o.in": open,
    "o.ans": cli(["solve"], { input: open }).stdout,
    mine: "No BINGO on this card.\n\n",
  });
  expect(run("check", "o.in", "mine")).toMatchObject({ status: 3, stdout: expect.stringMatching(/^Cannot tell/) });
  expect(run("check", "o.in", "mine", "--with-rulings").status).toBe(1);
  expect(run("check", "o.in", "mine", "o.ans").status).toBe(1);
});

test("explain draws the card without colour", () => {
  const { stdout } = inFolder().run("explain", "a.in", "--case", "1");
  expect(stdout).toContain("  | [21] | [22] |[FREE]| [24] | [25]*|\n  |  31  |");
  expect(stdout).toContain("Call 4 of 5, the number 25, completes row 3.");
});

test("generate, validate and audit work together", () => {
  const { run, cwd } = inFolder({ "crlf.in": input.replaceAll("\n", "\r\n") });
  expect(run("generate", "uva370", "--out", "t").status).toBe(0);
  const inputs = readdirSync(join(cwd, "t"))
    .filter((name) => name.endsWith(".in"))
    .map((name) => `t/${name}`);
  expect(run("check", inputs[5], inputs[5].replace(/in$/, "out")).status).toBe(0);
  expect(run("validate", ...inputs).status).toBe(0);
  expect(run("validate", "a.in", "crlf.in")).toMatchObject({
    status: 1,
    stdout: "a.in: valid patterns\ncrlf.in: invalid: 1 fault\n",
  });
  expect(run("audit", ...inputs).status).toBe(0);
  expect(run("audit", "a.in")).toMatchObject({ status: 1, stdout: expect.stringMatching(/no-corners +MISSED/) });

  run("generate", "players", "--out", "k", "--layout", "kattis");
  expect(readdirSync(join(cwd, "k/data/sample")).sort()).toEqual(
    ["00-sample", "33-sample-2", "34-sample-3"].flatMap((name) => [`${name}.ans`, `${name}.in`]),
  );
  expect(readdirSync(join(cwd, "k/data/secret"))).toContain("01-row-1.ans");
});
