// check, mark and test.
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { inProject } from "../infra/root.js";
import { range } from "../lib/engine/numbers.js";
import { outputOf, type Program, withMistake } from "../lib/engine/program.js";
import { type Case, NEVER } from "../lib/engine/rules.js";
import { generate, hardTests } from "../lib/judge/generate.js";
import { PROBLEMS } from "../lib/problems/catalogue.js";
import { Random } from "../lib/problems/common/random.js";
import { formats } from "../lib/problems/formats.js";
import { readAll } from "../lib/verdict/cases.js";
import { writeInput } from "./inputs.js";
import { alternate, CLI, NODE, observe, probed, timeOf } from "./measure.js";
import type { Bench } from "./solving.js";

/** The output of a student who has one of the known mistakes. */
function outputOfStudent(student: number, cases: readonly Case[]): string {
  const { program, mistakes } = PROBLEMS.patterns;
  return outputOf(withMistake(program, mistakes[student % mistakes.length])[0], cases);
}

export async function marking({ table, folder, runs }: Bench): Promise<void> {
  const input = join(folder, "class", "test.in");
  const text = hardTests("patterns")[0];
  mkdirSync(join(folder, "class"));
  writeFileSync(input, text);
  const { cases } = readAll(text, {});
  const outputs = range(0, 199).map((student) => {
    const path = join(folder, "class", `${student}.out`);
    writeFileSync(path, outputOfStudent(student, cases));
    return path;
  });
  const mark = (files: string[]) => () => timeOf({ command: [NODE, CLI, "mark", input, ...files] });
  const [all, one] = await alternate(runs, [mark(outputs), mark(outputs.slice(0, 1))]);
  table.ratio(`mark, 200 wrong outputs of ${cases.length} cases`, all, "one", one);
}

/** A slip that no catalogue lists: the program never marks one number. */
const withSlip = (program: Program): Program => ({
  ...program,
  mark: (game) => program.mark(game).map((time, cell) => (game.card[cell] === 41 ? NEVER : time)),
});

/** Each student has one or two known mistakes, or one of those and a slip. */
export async function markingClass({ table, folder }: Bench): Promise<void> {
  for (const { name: format } of formats) {
    const [set, group] = ["set", "students"].map((name) => join(folder, `${format}-${name}`));
    timeOf({ command: [NODE, CLI, "generate", format, "--out", set] });
    const tests = generate(format).map(({ name, input }) => ({ name, cases: readAll(input, {}).cases }));
    const { program, mistakes } = PROBLEMS[format];
    const random = new Random(1);
    for (const student of range(1, 200)) {
      const wrong = random
        .some(mistakes, 1 + (student % 2))
        .reduce((so, mistake) => withMistake(so, mistake)[0], student % 4 === 0 ? withSlip(program) : program);
      mkdirSync(join(group, `${student}`), { recursive: true });
      for (const { name, cases } of tests)
        writeFileSync(join(group, `${student}`, `${name}.out`), outputOf(wrong, cases));
    }
    const mark = (students: string) => () => timeOf({ command: [NODE, CLI, "mark", set, students] });
    const thirty = `${group}-30`;
    for (const student of range(1, 30))
      cpSync(join(group, `${student}`), join(thirty, `${student}`), { recursive: true });
    const [ofAll, ofThirty, bare] = await alternate(3, [mark(group), mark(thirty), () => timeOf(BARE)]);
    for (const [students, time, limit] of [
      [200, ofAll, 30],
      [30, ofThirty, API_SECONDS / 2],
    ]) {
      table.row(
        `mark, ${students} wrong students on ${tests.length} ${format} tests`,
        `${(time / 1000).toFixed(1)} s; \`node -e 0\` ${bare.toFixed(0)} ms`,
        `${(time / bare).toFixed(0)}×`,
        `< ${limit} s`,
        time < 1000 * limit,
      );
    }
  }
}

/** What POST /mark allows a class. */
const API_SECONDS = 15;

/** `check` of a right output, which it reads in step with the solver. */
export async function checkingRight({ table, folder, runs, material }: Bench): Promise<void> {
  for (const { name: format } of formats) {
    const [{ path }, output] = [writeInput(folder, material(format)), join(folder, "right.out")];
    timeOf({ command: [NODE, CLI, "solve", path, "-o", output] });
    const commands = [
      ["check", path, output],
      ["solve", path],
    ];
    const [check, solve] = await alternate(
      runs,
      commands.map((args) => () => timeOf({ command: [NODE, CLI, ...args] })),
    );
    table.ratio(`check, a right ${format} output`, check, "solve", solve, 2);
    const peak = Math.round((await observe(probed("command", CLI, ...commands[0]))).peakMb);
    table.row(`check, a right ${format} output: peak memory`, "", `${peak} MB`, "< 128 MB", peak < 128);
    for (const file of [path, output]) rmSync(file);
  }
}

const BARE = { command: [NODE, "-e", "0"] };

/** An endless print loop, and the slowest pairs of files known that a request can carry. */
export async function runaway({ table, folder, megabytes }: Bench): Promise<void> {
  const [input, output] = ["runaway.in", "runaway.out"].map((name) => join(folder, name));
  async function row(work: string, limit: number, memory?: number): Promise<void> {
    const command = [CLI, "check", input, output];
    const [time, bare] = await alternate(3, [
      () => timeOf({ command: [NODE, ...command], status: 1 }),
      () => timeOf(BARE),
    ]);
    const peak = Math.round((await observe(probed("command", ...command))).peakMb);
    const measured = `${time.toFixed(0)} ms, ${peak} MB; \`node -e 0\` ${bare.toFixed(0)} ms`;
    const target = `< ${limit} s${memory ? `, ${memory} MB` : ""}`;
    table.row(
      work,
      measured,
      `${(time / bare).toFixed(1)}×`,
      target,
      time < 1000 * limit && peak < (memory ?? Infinity),
    );
  }
  const emptyCard = `${"0 0 0 0 0\n".repeat(5)}0\n`;
  writeFileSync(input, emptyCard);
  writeFileSync(output, Buffer.alloc(3e6 * megabytes, "1,1,1\n"));
  await row(`check, ${3 * megabytes} MB of runaway output`, 2, 200);

  const half = 1.5 * 2 ** 20;
  const filled = (text: string): string => text.repeat(Math.floor(half / text.length));
  writeFileSync(input, filled(emptyCard));
  writeFileSync(output, filled("BINGO #1\n\n"));
  await row("check, 3 MiB of small cases and headers", 10);
  writeFileSync(input, `${"1 2 3 4 5\n".repeat(5)}${filled("1\n").repeat(2).slice(1000)}0\n`);
  writeFileSync(output, "BINGO #3\n");
  await row("check, 3 MiB of calls in one case", 10);
  rmSync(output);
}

/** `test` on a compiled program, right and with a slip. */
export async function testing({ table, folder, runs }: Bench): Promise<void> {
  const program = join(folder, "contestant");
  const compiled = spawnSync("cc", ["-O2", "-o", program, inProject("bench/contestant.c")], { stdio: "inherit" });
  if (compiled.status !== 0) return table.row("test", "not run: there is no C compiler");
  const test =
    (status: number, ...args: string[]) =>
    () =>
      timeOf({ command: [NODE, CLI, "test", "patterns", "--", program, ...args], status });
  const [right, wrong, bare] = await alternate(runs, [test(0), test(1, "slip"), () => timeOf(BARE)]);
  table.ratio("test, a compiled program that passes", right, "`node -e 0`", bare, 15);
  table.row(
    "test, one with a slip that no catalogue lists",
    `${wrong.toFixed(0)} ms`,
    `${(wrong / bare).toFixed(1)}×`,
    "< 10 s",
    wrong < 10_000,
  );
}
