// What judges build and run, with real compilers, under `test` and under `mark --run` alike.
import { delimiter, dirname } from "node:path";
import { describe, expect, test } from "vitest";
import { CLI, example, folderWith } from "../support/files.js";
import { run } from "../support/processes.js";
import { tool } from "./tools.js";

const RIGHT = '"BINGO after 14 numbers announced"';
const env = { ...process.env, PATH: [dirname(tool("bwrap")), process.env.PATH].join(delimiter) };

const c = (top, body = "") => `#include <stdio.h>\n${top}\nint main() { ${body}; puts(${RIGHT}); }\n`;
const cpp = (top, body) => c(`#include <iostream>\nusing namespace std;\n${top}`, body);
const java = (top, body) =>
  `${top} public class Bingo { static int f(int n) { return n == 0 ? 0 : 1 + f(n - 1); }
     public static void main(String[] a) { ${body}; System.out.println(${RIGHT}); } }`;

const folderFor = (name, code) =>
  folderWith({
    "cases/1.in": example("traditional.in"),
    [`class/al/${name}`]: code,
    "class/zz/a.py": `print(${RIGHT})`,
  });

async function resultOf(cwd, args) {
  const { stdout } = await run([process.execPath, CLI, ...args, "--json"], { cwd, env });
  return JSON.parse(stdout);
}

const TEST = ["test", "traditional", "--tests", "cases", "class/al"];

describe.each([
  [
    "accepted",
    [
      ["K&R C", "a.c", `f(a, s) char *s; { if (a) return; puts(s); }\nmain() { f(0, ${RIGHT}); }`],
      [
        "C with its own bool, getline and y1",
        "a.c",
        c("#include <math.h>\ntypedef int bool; int y1; void getline() {}"),
      ],
      ["C89 with its own inline", "a.c", c("int inline, restrict;", "").replace("}\n", "return 0; }\n")],
      [
        "C with a function that is only inline",
        "a.c",
        c("inline int f(int n) { return n < 2 ? n : f(n - 1) + f(n - 2); }", "volatile int n = 9; n = f(n)"),
      ],
      ["C with a local array of 100 MB", "a.c", c("", "volatile char all[100000000]; all[0] = all[99999999] = 1")],
      ["C++98 with a global end", "a.cpp", cpp("int end;", "end = 1")],
      ["C++11 with gets", "a.cpp", cpp("", "char line[99]; auto read = gets(line)")],
      [
        "C++14 with a global size and data",
        "a.cpp",
        cpp("int size, data;", "size = data = [](auto n) { return n; }(1)"),
      ],
      [
        "C++17 with a global numbers and y1",
        "a.cpp",
        cpp("#include <cmath>\n#include <numeric>\nint numbers, y1;", "numbers = y1 = gcd(2, 4)"),
      ],
      ["C++20", "a.cpp", cpp("#include <set>", "set<int>().contains(1)")],
      ["C++ that counts on an old library's headers", "a.cpp", cpp("", "uint64_t most = numeric_limits<int>::max()")],
      [
        "deep Java in a package, with a helper's main",
        "a.java",
        java("package a.b; class Card { public static void main(String[] a) {} }", "f(500000)"),
      ],
      [
        "deep Python that ends with exit()",
        "a.py",
        `import sys\nsys.setrecursionlimit(10 ** 6)\nf = lambda n: n and 1 + f(n - 1)\nf(200000)\nprint(${RIGHT})\nexit()`,
      ],
      ["deep JavaScript", "a.js", `const f = (n) => n && 1 + f(n - 1); f(1e6); console.log(${RIGHT})`],
    ],
  ],
  [
    "memory-limit",
    [
      ["a huge vector", "a.cpp", cpp("#include <vector>", "cout << vector<long>(1L << 33).data()")],
      ["a huge Java array", "a.java", java("", "int[] all = new int[900_000_000]")],
      ["a huge Python list", "a.py", "[0] * 10 ** 10"],
    ],
  ],
  ["time-limit", [["a loop", "a.c", c("", "for (volatile int n = 1; n;)")]]],
])("%s:", (verdict, programs) => {
  test.each(programs)("%s", async (_, name, code) => {
    const cwd = folderFor(name, code);
    const tested = await resultOf(cwd, TEST);
    expect(tested.verdict, tested.compilerOutput).toBe(verdict);
    const { students } = await resultOf(cwd, ["mark", "cases", "class", "--run"]);
    expect(students[0].results[0].verdict, "in the sandbox").toBe(verdict);
  });
});

test("the JVM's warnings are not the program's output", async () => {
  // The JVM warns when it cannot start a thread.
  const body = 'try { new Thread(null, null, "", 1L << 40).start(); } catch (OutOfMemoryError refused) {}';
  expect((await resultOf(folderFor("a.java", java("", body)), TEST)).verdict).toBe("accepted");
});

test("a failed build is told in the words of the standard that fits it best", async () => {
  const { compilerOutput } = await resultOf(
    folderFor("a.cpp", cpp("#include <set>", "set<int>().contains(1); typo++")),
    TEST,
  );
  expect(compilerOutput.match(/error: .*/g)).toEqual([expect.stringContaining("typo")]);
});

test("Python 2 is called another language", async () => {
  const { compilerOutput } = await resultOf(folderFor("a.py", `print ${RIGHT}`), TEST);
  expect(compilerOutput).toMatch(/^It is in Python 2/);
});

test("a program that is kept from the CPU gets no verdict", async () => {
  // The rival is an orphan, so its time is not the program's. It shares the program's core, and ends with its group.
  const rival = '(timeout --foreground 100 sh -c "while :; do :; done" &)';
  const script = `${rival}; exec chrt --idle 0 sh -c "while :; do :; done"`;
  const args = [
    "test",
    "traditional",
    "--tests",
    "cases",
    "--time-limit",
    "0.2",
    "--",
    "taskset",
    "-c",
    "0",
    "sh",
    "-c",
  ];
  const { status, stdout } = await run([process.execPath, CLI, ...args, script], { cwd: folderFor("a.py", "") });
  expect(stdout).toMatch(/^Cannot tell/);
  expect(status).toBe(3);
});
