// The command on large files.
import { rmSync } from "node:fs";
import { type Input, type Material, TARGETS, type Timed, writeInput } from "./inputs.js";
import { alternate, CLI, NODE, observe, type Program, probed, type Table, timeOf } from "./measure.js";

export interface Bench {
  table: Table;
  folder: string;
  runs: number;
  megabytes: number;
  peers: string[];
  material(format: Timed): Material;
}

const solver = ({ path }: Input): Program => ({ command: [NODE, CLI, "solve", path] });
const wordCount = ({ path }: Input): Program => ({ command: ["wc", "-w", path] });
const sizeOf = ({ format, cases }: Material, megabytes: number): string =>
  format === "players" ? cases.toLocaleString("en") : `${megabytes} MB`;

async function checked(program: Program, input: Input, slow = false): Promise<number> {
  const { exitCode, digest, peakMb } = await observe(program, slow);
  if (exitCode !== 0 || digest !== input.digest) throw new Error(`wrong output for ${input.path}`);
  return peakMb;
}

export async function throughput({ table, folder, runs, megabytes, peers, material }: Bench): Promise<void> {
  for (const format of Object.keys(TARGETS) as Timed[]) {
    const made = material(format);
    const [plain, crlf] = [writeInput(folder, made), writeInput(folder, made, { layout: "CRLF" })];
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
    const size = sizeOf(made, megabytes);
    table.ratio(`${format}, ${size}`, ours, "wc", wc, TARGETS[format]);
    table.ratio(`${format}, ${size}, CRLF`, oursCrlf, "wc", wcCrlf, (1.15 * ours) / wc);
    for (const [i, time] of theirs.entries())
      table.ratio(`${format}, peer \`${rivals[i].command[2]}\``, time, "wc", wc);
    for (const { path } of [plain, crlf]) rmSync(path);
  }
}

/** Targets as ratios to `wc -w`. */
const OTHER_LAYOUTS = { padded: 1.1, CSV: 1.3 } as const;

/** The ways through that are not the usual one: other layouts, no WebAssembly, and the strict reader. */
export async function otherPaths({ table, folder, runs, material }: Bench): Promise<void> {
  async function againstWc(work: string, program: Program, input: Input, target: number, count = runs): Promise<void> {
    const [ours, wc] = await alternate(count, [() => timeOf(program), () => timeOf(wordCount(input))]);
    table.ratio(work, ours, "wc", wc, target);
  }
  for (const layout of ["padded", "CSV"] as const) {
    const input = writeInput(folder, material("patterns"), { layout });
    await checked(solver(input), input);
    await againstWc(`patterns, ${layout}`, solver(input), input, OTHER_LAYOUTS[layout]);
    rmSync(input.path);
  }
  for (const format of Object.keys(TARGETS) as Timed[]) {
    const input = writeInput(folder, material(format));
    const plain = {
      command: [NODE, "--import", "data:text/javascript,delete globalThis.WebAssembly", CLI, "solve", input.path],
    };
    await checked(plain, input);
    await againstWc(`${format}, without WebAssembly`, plain, input, 4, 3);
    // Over fifty players are a fault, after which validate reads on.
    await againstWc(
      `${format}, validate`,
      { command: [NODE, CLI, "validate", input.path], status: material(format).tail ? 1 : 0 },
      input,
      5,
      3,
    );
    rmSync(input.path);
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
