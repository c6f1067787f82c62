// Node can neither set a child's limits nor ask what it used. A POSIX shell does both, for under a millisecond.
import { constants } from "node:os";
import { MEMORY_BYTES } from "./limits.js";

/** What the kernel refuses: more address space, or for a runtime that reserves gigabytes of that, more data. */
export type Backstop = "address-space" | "data";

/** It is well above the bound, which is then what stops a program, unless nobody is looking or it asks for all at once. */
const BACKSTOP_KIB = (2 * MEMORY_BYTES) / 1024;
const BACKSTOPS = { "address-space": `ulimit -v ${BACKSTOP_KIB}`, data: `ulimit -d ${BACKSTOP_KIB}` };

/** The shell writes its own words, and the CPU time, to descriptor 3, which the command does not get. */
export function inShell(command: string[], backstop?: Backstop): string[] {
  // Under any large but finite limit, each thread would be given a stack of that size.
  const stack = "ulimit -s unlimited || ulimit -s $(ulimit -H -s)";
  const memory = backstop && process.platform === "linux" ? BACKSTOPS[backstop] : ":";
  const limits = `{ ${stack}; ${memory}; ulimit -c 0; } 2>/dev/null`;
  const run = 'exec 4>&2 2>&3 3>&-; (exec "$@" 2>&4 4>&-); set -- $?; times >&2; exit $1';
  return ["/bin/sh", "-c", `${limits}; ${run}`, "sh", ...command];
}

const TIMES = /(\d+)m([\d.,]+)s/g;

/** Reads the shell's words, such as "Segmentation fault\n0m0.00s 0m0.00s\n0m1.20s 0m0.03s\n". */
export function endingIn(words: string, status: number | string): { status: number | string; cpuSeconds: number } {
  const ofChildren = [...words.matchAll(TIMES)].slice(-2);
  const seconds = ofChildren.map(([, minutes, rest]) => 60 * Number(minutes) + Number(rest.replace(",", ".")));
  // A shell exits with 128 and the number of a signal, but so may a program. Only of a signal does it say something.
  const hasSpoken = words.replace(TIMES, "").trim() !== "";
  const signal = Object.entries(constants.signals).find(([, number]) => hasSpoken && 128 + number === status);
  return { status: signal?.[0] ?? status, cpuSeconds: seconds.reduce((sum, part) => sum + part, 0) };
}
