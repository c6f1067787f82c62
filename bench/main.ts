import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { wholeNumberFrom } from "../cli/options.js";
import { runScript } from "../infra/root.js";
import { marking } from "./classes.js";
import { diagnosing } from "./diagnosis.js";
import { atTheLimits } from "./limits.js";
import { type Bench, Table } from "./measure.js";
import { serving } from "./service.js";
import { solving } from "./solving.js";
import { testing } from "./testing.js";

const PARTS: Record<string, (bench: Bench) => void | Promise<void>> = {
  solve: solving,
  test: testing,
  mark: marking,
  diagnosis: diagnosing,
  stack: serving,
  limits: atTheLimits,
};

runScript(async () => {
  const many = { type: "string", multiple: true } as const;
  const { values } = parseArgs({
    options: { peer: many, only: many, runs: { type: "string" }, mb: { type: "string" } },
  });
  const parts = values.only ?? Object.keys(PARTS);
  if (!parts.every((part) => Object.hasOwn(PARTS, part)))
    throw new Error(`--only takes ${Object.keys(PARTS).join(", ")}`);
  const megabytes = wholeNumberFrom(1)(values.mb ?? "100", "mb");
  const runs = wholeNumberFrom(1)(values.runs ?? "5", "runs");

  console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}\n`);
  const folder = mkdtempSync(join(tmpdir(), "bingo-bench-"));
  const bench: Bench = { table: new Table(), folder, runs, megabytes, peers: values.peer ?? [] };
  try {
    for (const part of parts) await PARTS[part](bench);
  } finally {
    rmSync(folder, { recursive: true });
  }
  return bench.table.missed > 0 ? 1 : 0;
});
