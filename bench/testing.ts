// `test` on a compiled program: right, with a slip, and hanging.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { DEFAULT_TIME } from "../cli/programs/limits.js";
import { inProject } from "../infra/root.js";
import { BARE_NODE, type Bench, command, timeOf, timesOf } from "./measure.js";

export function testing({ table, folder, runs }: Bench): void {
  const program = join(folder, "contestant");
  execFileSync("cc", ["-O2", "-o", program, inProject("bench/contestant.c")]);
  const test = (status: number, ...args: string[]) => ({
    ...command("test", "patterns", "--", program, ...args),
    status,
  });
  const [right, wrong, bare] = timesOf(runs, test(0), test(1, "slip"), BARE_NODE);
  table.ratio("test a C program that passes", right, "`node -e 0`", bare, 15);
  table.ratio("test one with a slip that no catalogue lists", wrong, "one that passes", right);
  table.ratio("test one that hangs", timeOf(test(1, "hang")), "the time limit", 1000 * DEFAULT_TIME.seconds, 6.5);
}
