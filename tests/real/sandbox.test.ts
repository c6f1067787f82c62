// `mark --run` with real compilers and bubblewrap. Each program here is bounded and ends by itself, should a bound fail.
import { once } from "node:events";
import { chmodSync, cpSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { basename, delimiter, dirname, join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { CLI, example, folderWith } from "../support/files.js";
import { run } from "../support/processes.js";
import { tool } from "./tools.js";

const RIGHT = "BINGO after 14 numbers announced";
const PROGRAM = "class/al/a.py";
const PATH = [dirname(tool("bwrap")), process.env.PATH].join(delimiter);

/** Anyone may read and write the folder, so that only the sandbox keeps a program out. The last student is right, as a class in which nobody is would be refused. */
function teachersFolder(files) {
  const set = { "cases/1.in": example("traditional.in"), "cases/1.out": `${RIGHT}\n` };
  const cwd = folderWith({ ...set, "class/zz/a.py": `print("${RIGHT}")`, ...files });
  chmodSync(cwd, 0o777);
  return cwd;
}

async function markIn(cwd, { args = [], env = {}, set = "cases", group = "class", cli = CLI } = {}) {
  const command = [process.execPath, cli, "mark", set, group, "--run", "--json", "--time-limit", "30", ...args];
  const { status, stdout, stderr } = await run(command, { cwd, env: { ...process.env, PATH, ...env } });
  return { status, stderr, students: stdout ? JSON.parse(stdout).students.slice(0, -1) : [] };
}

const verdictOf = ({ results }) => results[0].verdict;

/** A student who makes an attempt in Python, and crashes with the reason if it fails. */
const attempting = (code) => ({ [PROGRAM]: `import os, sys\n${code}\nprint("${RIGHT}")\n` });

/** The attempt works without the sandbox, which shows that it is a real one, and fails within it. */
async function expectBarred(codeFor, reason, options = {}) {
  const cwd = teachersFolder({ [PROGRAM]: "", "class/bo/notes.txt": "mine" });
  writeFileSync(join(cwd, PROGRAM), attempting(codeFor(cwd))[PROGRAM]);
  const [confined] = (await markIn(cwd, options)).students;
  expect(verdictOf(confined)).toBe("runtime-error");
  expect(confined.program.report).toMatch(reason);
  const [free] = (await markIn(cwd, { ...options, args: ["--no-sandbox"] })).students;
  expect(verdictOf(free), "without the sandbox").toBe("accepted");
}

test("each language is built as a judge builds it, from several files", async () => {
  const { students } = await markIn(
    teachersFolder({
      "class/c/src/main.c": '#include "say.h"\nint main(void) {\n#ifdef ONLINE_JUDGE\nsay(196);\n#endif\n}',
      "class/c/src/say.c": `#include <math.h>\n#include <stdio.h>\nvoid say(double n) { printf("${RIGHT.replace("14", "%g")}\\n", sqrt(n)); }`,
      "class/c/include/say.h": "void say(double);",
      "class/cpp/-o.CPP": `#include <fstream>\nint main() { std::ofstream("/dev/stdout") << "${RIGHT}\\n"; }`,
      "class/java/Bingo (1).java": Buffer.from(
        `package hw; // Zo\xeb\npublic class Bingo { public static void main(String[] a) { if (Boolean.getBoolean("ONLINE_JUDGE")) Say.it(); } }`,
        "latin1",
      ),
      "class/java/Say.java": `\ufeffpackage hw; class Say { static void it() { System.out.println("${RIGHT}"); } }`,
      "class/js/a.js": `import fs from "node:fs"; fs.readFileSync("/dev/stdin"); console.log("${RIGHT}");`,
      "class/py/a.py": 'import say\nopen("log.txt", "w").write("a scratch file")',
      "class/py/say.py": `open("/dev/stdout", "w").write("${RIGHT}\\n")`,
    }),
  );
  expect(students).toHaveLength(5);
  for (const student of students) expect(verdictOf(student), student.program.report).toBe("accepted");
});

test("a project is built without its drafts, and from its own root", async () => {
  const { students } = await markIn(
    teachersFolder({
      "class/c/src/a.c": "#include <stdio.h>\n#include <say.h>\nint main(void) { puts(SAY); }",
      "class/c/include/say.h": `#define SAY "${RIGHT}"`,
      "class/c/old/draft.c": "to do",
      "class/java/src/hw/A.java": "package hw; class A { public static void main(String[] a) { Say.it(); } }",
      "class/java/src/hw/Say.java": `package hw; class Say { static void it() { System.out.println("${RIGHT}"); } }`,
      "class/java/src/hw/Draft.java": "to do",
      "class/py/hw/src/a.py": "import src.say",
      "class/py/hw/src/say.py": `print("${RIGHT}")`,
    }),
  );
  expect(students.map(verdictOf)).toEqual(["accepted", "accepted", "accepted"]);
});

test("a failed build and a signal are reported in their own words", async () => {
  const { students } = await markIn(
    teachersFolder({
      "class/al/al.c": "int main(void) { return x; }",
      "class/bo/bo.c": "int main(void) { return *(volatile int *)0; }",
    }),
  );
  expect(students[0].program.report).toMatch(/al\.c:1:.*undeclared/);
  expect(students[1].program.report).toContain("SIGSEGV");
});

describe("a student's program", () => {
  test("has no network", async () => {
    let connections = 0;
    const listener = createServer((socket) => {
      connections++;
      socket.destroy();
    }).listen(0, "127.0.0.1");
    onTestFinished(() => listener.close());
    await once(listener, "listening");
    await expectBarred(
      () => `import socket\nsocket.create_connection(("127.0.0.1", ${listener.address().port}))`,
      /refused|unreachable/,
    );
    expect(connections, "only the run without the sandbox connects").toBe(1);
  });

  test.each(["cases/1.out", "class/bo/notes.txt"])("cannot read %s", async (name) => {
    await expectBarred((cwd) => `open("${join(cwd, name)}").read()`, /No such file/);
  });

  test("cannot have the compiler read the teacher's files", async () => {
    const secret = join(teachersFolder({ "secret.h": `#define ANSWER "${RIGHT}"` }), "secret.h");
    const cwd = teachersFolder({
      "class/al/a.c": `#include <stdio.h>\n#include "${secret}"\nint main(void) { puts(ANSWER); }`,
    });
    expect(verdictOf((await markIn(cwd)).students[0])).toBe("compile-error");
    expect(verdictOf((await markIn(cwd, { args: ["--no-sandbox"] })).students[0])).toBe("accepted");
  });

  test("cannot read the teacher's environment", async () => {
    await expectBarred(() => 'os.environ["TEACHERS_OWN"]', /KeyError/, { env: { TEACHERS_OWN: "1" } });
  });

  test("cannot write to the teacher's folder, or to its own sources", async () => {
    await expectBarred((cwd) => `open("${join(cwd, "marks.csv")}", "w")`, /No such file/);
    await expectBarred(() => 'open(__file__, "a")', /Read-only/);
  });

  test("finds nothing left by an earlier run, and no other folder that takes a file", async () => {
    const code =
      'assert not os.path.exists("left")\nopen("left", "w")\nassert not any(os.access(p, os.W_OK) for p in ["/", "/dev", "/dev/shm", "/usr"])';
    const cwd = teachersFolder({ ...attempting(code), "cases/2.in": example("traditional.in") });
    expect((await markIn(cwd)).students[0].passed).toBe(2);
  });

  test("cannot fill the disk", async () => {
    await expectBarred(() => 'for n in range(10): open(str(n), "wb").write(bytes(2 ** 23))', /No space left/);
  });

  const HOLDING = 'import time; block = b\\"x\\" * (400 * 2 ** 20); time.sleep(30)';
  test.each([
    ["at once", 'block = b"x" * 2 ** 32'],
    ["in one process", 'block = b"x" * (1200 * 2 ** 20)'],
    [
      "in several",
      `import subprocess\nfor p in [subprocess.Popen([sys.executable, "-c", "${HOLDING}"]) for _ in range(3)]: p.wait()`,
    ],
  ])("cannot take much memory %s", async (_, code) => {
    expect(verdictOf((await markIn(teachersFolder(attempting(code)))).students[0])).toBe("memory-limit");
  });

  const NEW_NAMESPACE = 'import subprocess\nsubprocess.run(["unshare", "--user", "true"], check=True)';
  test("cannot make a user namespace", async () => {
    await expectBarred(() => NEW_NAMESPACE, /unshare failed/);
  });

  test("cannot make one, or write at all, under a bubblewrap that has no --disable-userns, but can have threads", async () => {
    const old = `#!/bin/sh\ncase "$*" in --help | *--disable-userns* | *--size*) exit 1;; esac\nexec ${tool("bwrap")} "$@"\n`;
    const bin = join(teachersFolder({ "bin/bwrap": old }), "bin");
    chmodSync(join(bin, "bwrap"), 0o755);
    const env = { PATH: [bin, PATH].join(delimiter) };
    await expectBarred(() => NEW_NAMESPACE, /unshare failed/, { env });
    await expectBarred(() => 'open("log.txt", "w")', /Read-only/, { env });
    const threaded = teachersFolder(attempting("import threading\nthreading.Thread().start()"));
    expect(verdictOf((await markIn(threaded, { env })).students[0])).toBe("accepted");
  });

  test("cannot start many processes", async () => {
    const code = 'for _ in range(200): os.posix_spawnp("sleep", ["sleep", "5"], {})';
    await expectBarred(() => code, /temporarily unavailable/);
  });

  test("is stopped when it prints too much", async () => {
    const cwd = teachersFolder(attempting('for _ in range(200): print("x" * 2 ** 20)'));
    expect(verdictOf((await markIn(cwd)).students[0])).toBe("output-limit");
  });

  test("is stopped at the time limit, with a child that has left its session and its environment", async () => {
    const seconds = `60.${process.pid}`;
    const code = `import subprocess\nsubprocess.Popen(["sleep", "${seconds}"], env={}, start_new_session=True).wait()`;
    const { students } = await markIn(teachersFolder(attempting(code)), { args: ["--time-limit", "1"] });
    expect(verdictOf(students[0])).toBe("time-limit");
    const { stdout } = await run(["pgrep", "-fx", `sleep ${seconds}`]);
    expect(stdout, "the ids of children that are left").toBe("");
  });
});

describe("a toolchain in the home folder", () => {
  /** A home folder whose gcc is a script. */
  function withCompiler(script, files) {
    const home = teachersFolder({ "bin/gcc": `#!/bin/sh\n${script}\n`, ...files });
    chmodSync(join(home, "bin/gcc"), 0o755);
    return { home, env: { HOME: home, PATH: [join(home, "bin"), PATH].join(delimiter) } };
  }

  test("is mounted read-only, without the rest of that folder, or a set that lies in it", async () => {
    const checks =
      'cd "$(dirname "$0")/.." && test ! -w bin && test ! -e cases && test -e lib/part && test ! -e lib/set/1.in';
    const { home, env } = withCompiler(`(${checks}) && exec ${tool("gcc")} "$@"`, {
      "lib/part": "",
      "lib/set/1.in": example("traditional.in"),
      "class/al/a.c": `#include <stdio.h>\nint main(void) { puts("${RIGHT}"); }`,
    });
    expect(await markIn(home, { env, set: "lib/set" })).toMatchObject({ status: 0, students: [{ passed: 1 }] });
  });

  test("shows neither this package nor the current folder, if they lie in it", async () => {
    const checks = 'cd "$(dirname "$0")/../lib" && test -e part && test ! -e package/dist && test ! -e current/notes';
    const { home, env } = withCompiler(`(${checks}) && exec ${tool("gcc")} "$@"`, {
      "lib/part": "",
      "lib/current/notes": "",
      "class/al/a.c": `#include <stdio.h>\nint main(void) { puts("${RIGHT}"); }`,
    });
    cpSync(dirname(CLI), join(home, "lib/package/dist/cli"), { recursive: true });
    const cli = join(home, "lib/package/dist/cli", basename(CLI));
    const marked = await markIn(join(home, "lib/current"), { env, cli, set: "../../cases", group: "../../class" });
    expect(marked).toMatchObject({ status: 0, students: [{ passed: 1 }] });
  });

  test("that does not work is the teacher's error", async () => {
    const { home, env } = withCompiler("echo broken; exit 1", { "class/al/a.c": "int main(void) {}" });
    expect(await markIn(home, { env })).toMatchObject({
      status: 3,
      stderr: expect.stringMatching(/trivial C program.*broken/),
    });
  });
});
