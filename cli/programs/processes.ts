// Finds, measures and stops the processes that a program has started.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import spawn from "cross-spawn";

export const WINDOWS = process.platform === "win32";

/** A variable that a program's children inherit, by which they are known when they have left its process group. */
export const RUN_MARK = "BINGO_JUDGE_RUN";

/** Reads under Linux's /proc, where a process may end, and its files go, at any moment. */
function whileAlive<Value>(read: () => Value, otherwise: Value): Value {
  try {
    return read();
  } catch {
    return otherwise;
  }
}

export const procFile = (path: string): string => whileAlive(() => readFileSync(`/proc/${path}`, "latin1"), "");
const kill = (pid: number): boolean => whileAlive(() => process.kill(pid, "SIGKILL"), false);

/** Stops a program and its process group, or on Windows its tree. */
export function killGroup(pid: number): void {
  if (WINDOWS) spawn.sync("taskkill", ["/pid", `${pid}`, "/t", "/f"], { stdio: "ignore" });
  else kill(-pid);
}

/** The name may hold spaces and brackets. The numbers are proc(5)'s fields, and times are in hundredths of a second. */
function statOf(path: string) {
  const stat = procFile(`${path}/stat`);
  const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  const field = (number: number): number => Number(fields[number - 3] ?? 0);
  const cpu = field(14) + field(15) + field(16) + field(17);
  return { isJvm: stat.includes(" (java) "), state: fields[0], cpu, start: field(22) };
}

/** On Linux, stops every process that carries the mark, such as a child under `timeout` or `setsid`. */
export function killMarked(mark: string): void {
  if (!existsSync("/proc/self/environ")) return;
  const ownStart = statOf("self").start;
  const pids = readdirSync("/proc").map(Number).filter(Number.isInteger);
  for (const pid of pids.filter((pid) => statOf(`${pid}`).start >= ownStart)) {
    if (procFile(`${pid}/environ`).includes(`${RUN_MARK}=${mark}\0`)) kill(pid);
  }
}

export interface Usage {
  /** With that of children which have ended. */
  cpuSeconds: number;
  /** Resident. */
  bytes: number;
  /** Some thread runs, or waits for a core or a disk. */
  isBusy: boolean;
  isJvm: boolean;
}

/** On Linux, what a process and all its descendants use. Elsewhere they seem to sleep, so the wall limit holds them. */
export function usageOf(root: number): Usage {
  const usage = { cpuSeconds: 0, bytes: 0, isBusy: false, isJvm: false };
  // A parent is read before its children, so that one which ends meanwhile is not counted twice.
  const pids = new Set([`${root}`]);
  for (const pid of pids) {
    const { cpu, isJvm } = statOf(pid);
    usage.cpuSeconds += cpu / 100;
    usage.bytes += 1024 * Number(/^VmRSS:\s*(\d+)/m.exec(procFile(`${pid}/status`))?.[1] ?? 0);
    usage.isJvm ||= isJvm;
    for (const thread of whileAlive(() => readdirSync(`/proc/${pid}/task`), [])) {
      usage.isBusy ||= ["R", "D"].includes(statOf(`${pid}/task/${thread}`).state);
      for (const child of procFile(`${pid}/task/${thread}/children`).match(/\d+/g) ?? []) pids.add(child);
    }
  }
  return usage;
}
