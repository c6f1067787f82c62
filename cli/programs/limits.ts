// What a program is allowed. The handout and docs/running.md tell of these.

export const MIB = 2 ** 20;

/** The most that all of a program's processes may hold together, stacks included. */
export const MEMORY_BYTES = 1024 * MIB;

/** A beginner's Python program takes up to 3.3 s on 2,000 cases, or 500 KB, and should need under half of the limit. */
export const DEFAULT_TIME = { seconds: 2, bytesPerFurtherSecond: 50_000 };

/** The CPU time for a test of this size, where no limit was asked for: 2 s for a sample, and 12 s for 500 KB. */
export const defaultSeconds = (inputBytes: number): number =>
  DEFAULT_TIME.seconds + Math.floor(inputBytes / DEFAULT_TIME.bytesPerFurtherSecond);

/** How long a program may compute and sleep in all. The time that it waits for a core is not its own. */
export const wallSeconds = (cpuSeconds: number): number => 1.5 * cpuSeconds + 1;
