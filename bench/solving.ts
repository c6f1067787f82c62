// The command on large files.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { FormatName } from "../lib/formats/list.js";
import { readAll } from "../lib/judge/cases.js";
import { hardTest } from "../lib/judge/generate.js";
import { JUDGED } from "../lib/judge/list.js";
import { range } from "../lib/judge/random.js";
import { outputOf } from "../lib/judge/rules.js";
import { type Input, type Material, writeInput } from "./inputs.js";
import { alternate, CLI, NODE, observe, type Program, probed, type Table, timeOf } from "./measure.js";

export interface Bench {
  table: Table;
  folder: string;
  runs: number;
  megabytes: number;
  peers: string[];
  material(format: FormatName): Material;
}

const TARGETS: Record<FormatName, number> = { traditional: 1, patterns: 1, players: 1.5 };

const solver = ({ path }: Input): Program => ({ command: [NODE, CLI, "solve", path] });
const wordCount = ({ path }: Input): Program => ({ command: ["wc", "-w", path] });

async function checked(program: Program, input: Input, slow = false): Promise<number> {
  const { exitCode, digest, peakMb } = await observe(program, slow);
  if (exitCode !== 0 || digest !== input.digest) throw new Error(`wrong output for ${input.path}`);
  return peakMb;
}

export async function throughput({ table, folder, runs, megabytes, peers, material }: Bench): Promise<void> {
  for (const format of Object.keys(TARGETS) as FormatName[]) {
    const made = material(format);
    const [plain, crlf] = [writeInput(folder, made), writeInput(folder, made, { crlf: true })];
    for (const input of [plain, crlf]) await checked(solver(input), input);

    const rivals: Program[] = [];
    for (const peer of peers) {
      const [, only = format, command] = /^(?:(\w+):\s*)?(.*)$/s.exec(peer) as string[];
      if (only !== format) continue;
      const rival = { command: ["sh", "-c", command], stdin: plain.path };
      const { exitCode, digest } = await observe(rival);
      if (exitCode === 0 && digest === plain.digest) rivals.push(rival);
      else table.row(`${format}, peer \`${command}\``, "wrong output, so not timed");
    }

    const programs = [solver(plain), wordCount(plain), solver(crlf), wordCount(crlf), ...rivals];
    const [ours, wc, oursCrlf, wcCrlf, ...theirs] = await alternate(
      runs,
      programs.map((program) => () => timeOf(program)),
    );
    const size = format === "players" ? made.cases.toLocaleString("en") : `${megabytes} MB`;
    table.ratio(`${format}, ${size}`, ours, "wc", wc, TARGETS[format]);
    table.ratio(`${format}, ${size}, CRLF`, oursCrlf, "wc", wcCrlf, (1.15 * ours) / wc);
    for (const [i, time] of theirs.entries())
      table.ratio(`${format}, peer \`${rivals[i].command[2]}\``, time, "wc", wc);
    for (const { path } of [plain, crlf]) rmSync(path);
  }
}

export async function scale({ table, folder, megabytes, material }: Bench): Promise<void> {
  for (const format of ["traditional", "patterns"] as const) {
    const [small, large] = [1, 10].map((times) => writeInput(folder, material(format), { times }));
    const [smallTime, largeTime] = await alternate(
      3,
      [small, large].map((input) => () => timeOf(solver(input))),
    );
    table.ratio(`${format}, ${10 * megabytes} MB`, largeTime, `${megabytes} MB`, smallTime, 11);

    const peakOf = (input: Input, slow = false): Promise<number> =>
      checked(probed("command", CLI, "solve", input.path), input, slow);
    const peaks = [await peakOf(small), await peakOf(large), await peakOf(large, true)];
    const work = `${format}, peak memory: ${megabytes} MB, ${10 * megabytes} MB, slow pipe`;
    const peak = Math.max(...peaks);
    table.row(work, `${peaks.map(Math.round).join(", ")} MB`, `${Math.round(peak)} MB`, "< 128 MB", peak < 128);
    for (const { path } of [small, large]) rmSync(path);
  }
}

/** A class in which every output has one of the known mistakes. */
export async function marking({ table, folder, runs }: Bench): Promise<void> {
  const input = join(folder, "class", "test.in");
  const text = hardTest("patterns");
  mkdirSync(join(folder, "class"));
  writeFileSync(input, text);
  const { cases } = readAll(text, {});
  const { rules, mistakes } = JUDGED.patterns;
  const outputs = range(0, 199).map((student) => {
    const path = join(folder, "class", `${student}.out`);
    writeFileSync(path, outputOf({ ...rules, ...mistakes[student % mistakes.length].change }, cases));
    return path;
  });
  const mark = (files: string[]) => () => timeOf({ command: [NODE, CLI, "mark", input, ...files] });
  const [all, one] = await alternate(runs, [mark(outputs), mark(outputs.slice(0, 1))]);
  table.ratio(`mark, 200 wrong outputs of ${cases.length} cases`, all, "one", one, 10);
}
