import { spawn, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { closeSync, openSync } from "node:fs";
import { inProject, OFFLINE_AWS } from "../infra/root.js";

/** A bare environment: a variable such as NODE_EXTRA_CA_CERTS slows every Node start, and would flatter the ratios. */
const ENV = { PATH: process.env.PATH, LC_ALL: "C", ...OFFLINE_AWS };

export const NODE = process.execPath;
export const CLI = inProject("dist/cli/bingo-judge.cjs");

/** What each part is given. */
export interface Bench {
  table: Table;
  folder: string;
  runs: number;
  megabytes: number;
  peers: string[];
}

export interface Program {
  command: string[];
  /** A file for standard input. */
  stdin?: string;
  /** The exit code that it should give. */
  status?: number;
}

function withInput<Result>(path: string | undefined, use: (input: number | "ignore") => Result): Result {
  const input = path === undefined ? "ignore" : openSync(path, "r");
  try {
    return use(input);
  } finally {
    if (input !== "ignore") closeSync(input);
  }
}

/** The wall time of a whole process, in milliseconds. Its output is thrown away. */
export function timeOf({ command: [program, ...args], stdin, status: expected = 0 }: Program): number {
  return withInput(stdin, (input) => {
    const start = performance.now();
    const { status, error } = spawnSync(program, args, { env: ENV, stdio: [input, "ignore", "ignore"] });
    if (status !== expected) throw error ?? new Error(`${program} ${args.join(" ")} exited with ${status}`);
    return performance.now() - start;
  });
}

const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Takes the measures in turn, so that a change in the machine's load falls on all alike. Returns their medians. */
export async function alternate(runs: number, measures: (() => number | Promise<number>)[]): Promise<number[]> {
  const samples: number[][] = measures.map(() => []);
  for (let run = 0; run < runs; run++) for (const [i, measure] of measures.entries()) samples[i].push(await measure());
  return samples.map(median);
}

export const command = (...args: string[]): Program => ({ command: [NODE, CLI, ...args] });
export const BARE_NODE: Program = { command: [NODE, "-e", "0"] };

export const timesOf = (runs: number, ...programs: Program[]): Promise<number[]> =>
  alternate(
    runs,
    programs.map((program) => () => timeOf(program)),
  );

export interface Observed {
  exitCode: number;
  digest: string;
  /** What bench/probe.ts reported, if it ran. */
  peakMb: number;
  milliseconds: number;
}

/** Runs a program into a pipe. */
export async function observe({ command: [program, ...args], stdin }: Program, env = {}): Promise<Observed> {
  const child = withInput(stdin, (input) =>
    spawn(program, args, { env: { ...ENV, ...env }, stdio: [input, "pipe", "ignore", "pipe"] }),
  );
  const closed = once(child, "close");
  let report = "";
  child.stdio[3]?.on("data", (chunk) => {
    report += chunk;
  });
  const hash = createHash("sha256");
  for await (const chunk of child.stdout ?? []) {
    hash.update(chunk);
  }
  const [exitCode] = await closed;
  return {
    exitCode,
    digest: hash.digest("hex"),
    peakMb: Number.NaN,
    milliseconds: Number.NaN,
    ...JSON.parse(report || "{}"),
  };
}

/** Runs a script or bundle under bench/probe.ts. */
export const probed = (...args: string[]): Program => ({ command: [NODE, inProject("build/probe.js"), ...args] });

export class Table {
  missed = 0;

  constructor() {
    console.log("| Work | Measured | Result | Target | |\n|---|---|---|---|---|");
  }

  row(work: string, measured: string, result = "", target = "", met?: boolean): void {
    if (met === false) this.missed++;
    console.log(`| ${[work, measured, result, target, met === undefined ? "" : met ? "met" : "MISSED"].join(" | ")} |`);
  }

  ratio(work: string, time: number, baseline: string, baselineTime: number, limit?: number): void {
    const ratio = time / baselineTime;
    const measured = `${time.toFixed(0)} ms; ${baseline} ${baselineTime.toFixed(0)} ms`;
    if (limit === undefined) this.row(work, measured, `${ratio.toFixed(2)}×`);
    else this.row(work, measured, `${ratio.toFixed(2)}×`, `≤ ${Number(limit.toFixed(2))}×`, ratio <= limit);
  }
}
