// What a program is allowed. The handout and docs/running.md tell of these.

export const MIB = 2 ** 20;

/** The most that all of a program's processes may hold together, stacks included. */
export const MEMORY_BYTES = 1024 * MIB;

/** A beginner's Python program takes up to 3.3 s on 2,000 cases, or 500 KB, and should need under half of the limit. */
export const DEFAULT_TIME = { seconds: 2, bytesPerFurtherSecond: 50_000 };

/** In seconds. The time that a program waits for a core is not its own, and counts towards none of them. */
export interface TimeLimits {
  cpu: number;
  /** To compute and sleep in all. */
  wall: number;
  /** The same, for a program that has slept more than it has computed. A wait for ever then costs no more than a loop. */
  idle: number;
}

/** `given` is the user's limit, by default 2 s for a sample and 12 s for 500 KB. One run may have `asked` for less. */
export function timeLimits(inputBytes: number, given?: number, asked = Infinity): TimeLimits {
  const usual = given ?? DEFAULT_TIME.seconds + Math.floor(inputBytes / DEFAULT_TIME.bytesPerFurtherSecond);
  const cpu = Math.min(asked, usual);
  // A program may sleep as it starts, however tight its limit. Only Linux tells sleep from waiting for a core.
  const idle = process.platform === "linux" ? Math.min(asked, Math.max(usual, DEFAULT_TIME.seconds)) : Infinity;
  return { cpu, wall: 1.5 * cpu + 1, idle };
}
