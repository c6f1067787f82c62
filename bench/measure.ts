import { spawnSync } from "node:child_process";
import { closeSync, openSync } from "node:fs";
import { inProject, OFFLINE_AWS } from "../infra/root.js";

/** A bare environment: a variable such as NODE_EXTRA_CA_CERTS slows every Node start, and would flatter the ratios. */
const ENV = { PATH: process.env.PATH, LC_ALL: "C", ...OFFLINE_AWS };

export const NODE = process.execPath;
export const CLI = inProject("dist/cli/bingo-judge.cjs");
export const PROBE = ["--import", inProject("build/probe.js")];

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
  /** Files for standard input and output. */
  stdin?: string;
  stdout?: string;
  /** The exit code that it should give. */
  status?: number;
}

export const command = (...args: string[]): Program => ({ command: [NODE, CLI, ...args] });
export const BARE_NODE: Program = { command: [NODE, "-e", "0"] };

/** The wall time of a whole process, in milliseconds. */
export function timeOf({ command: [program, ...args], stdin, stdout, status = 0 }: Program): number {
  const files = [openSync(stdin ?? "/dev/null", "r"), openSync(stdout ?? "/dev/null", "w")];
  const start = performance.now();
  const run = spawnSync(program, args, { env: ENV, stdio: [...files, "ignore"] });
  const time = performance.now() - start;
  files.forEach(closeSync);
  if (run.status !== status) throw run.error ?? new Error(`${program} ${args.join(" ")} exited with ${run.status}`);
  return time;
}

/** Runs the programs in turn, so that a change in the machine's load falls on all alike. Gives their medians. */
export function timesOf(runs: number, ...programs: Program[]): number[] {
  const rounds = Array.from({ length: runs }, () => programs.map(timeOf));
  return programs.map((_, i) => rounds.map((round) => round[i]).sort((a, b) => a - b)[runs >> 1]);
}

/** Of the command with these arguments. */
export function peakMemory(...args: string[]): string {
  const run = spawnSync(NODE, [...PROBE, CLI, ...args], { env: ENV, stdio: ["ignore", "ignore", "ignore", "pipe"] });
  return `${run.output[3]} MiB`;
}

export class Table {
  missed = 0;

  constructor() {
    console.log("| Work | Measured | Result | Target | |\n|---|---|---|---|---|");
  }

  row(work: string, measured: string, result = "", target = "", met = true): void {
    if (!met) this.missed++;
    console.log(`| ${[work, measured, result, target, met ? "" : "MISSED"].join(" | ")} |`);
  }

  ratio(work: string, time: number, baseline: string, baselineTime: number, limit?: number): void {
    const ratio = time / baselineTime;
    const measured = `${time.toFixed(0)} ms; ${baseline} ${baselineTime.toFixed(0)} ms`;
    this.row(work, measured, `${ratio.toFixed(2)}×`, limit ? `≤ ${limit}×` : "", !limit || ratio <= limit);
  }
}
