import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { wholeNumber } from "../cli/command.js";
import { runScript } from "../infra/root.js";
import { largeClass, runningClass } from "./classes.js";
import { type Material, material, type Timed } from "./inputs.js";
import { checkingRight, marking, markingClass, runaway, testing } from "./judging.js";
import { Table } from "./measure.js";
import { httpLoad, largeObject, manyUploads } from "./service.js";
import { type Bench, otherPaths, scale, throughput } from "./solving.js";
import { startUp } from "./starting.js";
import { hardObjects, largeZip, zipSpeed } from "./zips.js";

const PARTS: Record<string, (bench: Bench) => Promise<void>> = {
  throughput,
  "other-paths": otherPaths,
  scale,
  "start-up": startUp,
  check: checkingRight,
  mark: marking,
  class: markingClass,
  "class-run": runningClass,
  "class-memory": largeClass,
  runaway,
  test: testing,
  uploads: manyUploads,
  object: largeObject,
  zip: largeZip,
  "zip-speed": zipSpeed,
  limits: hardObjects,
  http: httpLoad,
};

runScript(async () => {
  const many = { type: "string", multiple: true } as const;
  const { values } = parseArgs({
    options: { peer: many, only: many, runs: { type: "string" }, mb: { type: "string" } },
  });
  const parts = values.only ?? Object.keys(PARTS);
  if (!parts.every((part) => Object.hasOwn(PARTS, part)))
    throw new Error(`--only takes ${Object.keys(PARTS).join(", ")}`);
  const megabytes = wholeNumber("mb", values.mb, 1) ?? 100;
  const runs = wholeNumber("runs", values.runs, 1) ?? 7;

  console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}\n`);
  const made: Partial<Record<Timed, Material>> = {};
  const bench: Bench = {
    table: new Table(),
    folder: mkdtempSync(join(tmpdir(), "bingo-bench-")),
    runs,
    megabytes,
    peers: values.peer ?? [],
    material(format) {
      made[format] ??= material(format, megabytes);
      return made[format];
    },
  };
  try {
    for (const part of parts) await PARTS[part](bench);
  } finally {
    rmSync(bench.folder, { recursive: true });
  }
  return bench.table.missed > 0 ? 1 : 0;
});
