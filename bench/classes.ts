// Marking a class, from outputs and from programs.
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { DEFAULT_TIME } from "../cli/programs/limits.js";
import { programAt } from "../cli/programs/sources.js";
import { toolsFor } from "../cli/programs/tools.js";
import { inProject } from "../infra/root.js";
import { range } from "../lib/engine/numbers.js";
import { outputOf, type Program, withMistake } from "../lib/engine/program.js";
import { NEVER } from "../lib/engine/rules.js";
import { suiteInputs } from "../lib/judge/generate.js";
import { PROBLEMS } from "../lib/problems/catalogue.js";
import { Random } from "../lib/problems/common/random.js";
import { type FormatName, formats } from "../lib/problems/formats.js";
import { readAll } from "../lib/verdict/cases.js";
import { type Bench, CLI, command, NODE, timeOf, timesOf } from "./measure.js";

/** The name that a student hands in, and the file in bench/students. */
const PROGRAMS = [
  ["bingo.c", "players.c"],
  ["bingo.cpp", "players.c"],
  ["Players.java", "Players.java"],
  ["bingo.py", "players.py"],
  ["bingo.js", "players.cjs"],
];

function suiteIn(folder: string, format: FormatName): string {
  timeOf(command("generate", format, "--out", join(folder, format)));
  return join(folder, format);
}

const shellWords = (words: string[]): string => words.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(" ");

/** A shell script that builds a program with the product's own commands, and runs it on each input. */
function bareScript(path: string, content: Uint8Array, folder: string, set: string): string {
  const { language, main } = programAt({ path, entry: { name: path, content } }, []);
  const build = { tools: toolsFor(language), folder, main, units: [path], includes: [] };
  const [building, running] = [language.build(build), language.run(build)].map(shellWords);
  return `set -e; cd ${shellWords([folder])}; ${building}; for input in ${shellWords([set])}/*.in; do ${running} <"$input"; done\n`;
}

/** The baseline has as many cores as the product, and no sandbox. */
function runningClass({ table, folder }: Bench): void {
  const set = suiteIn(folder, "players");
  const group = join(folder, "run-class");
  const scripts = Array.from({ length: 30 }, (_, student) => {
    const [name, source] = PROGRAMS[student % PROGRAMS.length];
    const content = readFileSync(inProject(`bench/students/${source}`));
    const bare = join(folder, "run-bare", `${student}`);
    for (const own of [join(group, `student-${student}`), bare]) {
      mkdirSync(own, { recursive: true });
      writeFileSync(join(own, name), content);
    }
    writeFileSync(join(bare, "run.sh"), bareScript(name, content, bare, set));
    return join(bare, "run.sh");
  });
  const list = join(folder, "run-scripts");
  writeFileSync(list, scripts.join("\0"));

  const start = performance.now();
  const { stdout } = spawnSync(NODE, [CLI, "mark", set, group, "--run"], { encoding: "utf8" });
  const time = performance.now() - start;
  if (stdout.match(/^student-\d+,(\d+),\1,/gm)?.length !== 30) throw new Error(`not everyone passed: ${stdout}`);
  const bare = timeOf({ command: ["xargs", "-0", "-n1", `-P${availableParallelism()}`, "sh"], stdin: list });
  table.ratio("mark --run, 30 right students in five languages", time, "building and running them bare", bare, 2);
}

/** A slip that no catalogue lists: the program never marks one number. */
const withSlip = (program: Program): Program => ({
  ...program,
  mark: (game) => program.mark(game).map((time, cell) => (game.card[cell] === 41 ? NEVER : time)),
});

/** Each student has one or two known mistakes, and some have a slip too. */
function wrongClass({ table, folder }: Bench, format: FormatName): void {
  const set = suiteIn(folder, format);
  const [all, thirty] = ["200", "30"].map((size) => join(folder, `${format}-${size}`));
  const tests = suiteInputs(format, {}).map(({ name, input }) => ({ name, cases: readAll(input, {}).cases }));
  const { program, mistakes } = PROBLEMS[format];
  const random = new Random(1);
  for (const student of range(1, 200)) {
    const wrong = random
      .some(mistakes, 1 + (student % 2))
      .reduce((so, mistake) => withMistake(so, mistake)[0], student % 4 === 0 ? withSlip(program) : program);
    const own = join(all, `student-${student}`);
    mkdirSync(own, { recursive: true });
    for (const { name, cases } of tests) writeFileSync(join(own, `${name}.out`), outputOf(wrong, cases));
    if (student <= 30) cpSync(own, join(thirty, `student-${student}`), { recursive: true });
  }
  const [ofAll, ofThirty] = timesOf(1, command("mark", set, all), command("mark", set, thirty));
  table.ratio(`${format}, mark 200 wrong students`, ofAll, "30", ofThirty);
}

/** The student's program never ends. Another passes, so that the class is not taken for a teacher's slip. */
function hangingStudent({ table, folder }: Bench): void {
  const group = join(folder, "hanging");
  mkdirSync(group);
  cpSync(inProject("bench/contestant.c"), join(group, "right.c"));
  writeFileSync(join(group, "hanging.c"), "int main(void) { for (;;); }\n");
  const time = timeOf(command("mark", suiteIn(folder, "patterns"), group, "--run"));
  table.ratio("mark --run, with a student who hangs", time, "the time limit", 1000 * DEFAULT_TIME.seconds, 27);
}

export function marking(bench: Bench): void {
  for (const { name } of formats) wrongClass(bench, name);
  runningClass(bench);
  hangingStudent(bench);
}
