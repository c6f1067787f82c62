// How often `test` points at a fault, in programs that were written without sight of this project.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { inProject } from "../infra/root.js";
import type { TestResult } from "../lib/index.js";
import { type Bench, CLI, NODE } from "./measure.js";

const FOLDER = "tests/diagnosis/unseen";
const TARGET = 0.9;

/**
 * `pointers` and `others` are the causes, findings and rulings that a model read beside the source: those that point at
 * a fault, and the true rest.
 */
type Label = Record<"program" | "faults" | "description" | "pointers" | "others", string>;

/**
 * A statement that has no label yet is printed beside the faults, for somebody to read. Shrinking ends by the clock, so a
 * busy machine can show another failing input.
 */
export async function diagnosing({ table }: Bench): Promise<void> {
  const labels: Label[] = parse(readFileSync(inProject(`${FOLDER}/LABELS.tsv`)), {
    columns: true,
    delimiter: "\t",
    quote: false,
  });
  const pointed = new Set<Label>();
  let unread = 0;
  for (const label of labels) {
    const args = [CLI, "test", label.program.split("-")[0], inProject(`${FOLDER}/${label.program}`), "--json"];
    const { causes, findings, departures }: TestResult = JSON.parse(
      spawnSync(NODE, args, { encoding: "utf8", maxBuffer: 2 ** 26 }).stdout,
    );
    const rulings = new Set(departures.flatMap(({ ruling }) => ruling ?? []));
    for (const said of [...causes.map(({ id }) => id), ...findings.map(({ message }) => message), ...rulings]) {
      if (label.pointers.split(" | ").includes(said)) pointed.add(label);
      else if (!label.others.split(" | ").includes(said)) {
        console.error(`${label.program}: ${label.description}\n  now says: ${said}`);
        unread++;
      }
    }
  }
  const withTwo = labels.filter(({ faults }) => faults === "2");
  for (const [work, some] of [
    ["all programs", labels],
    ["those with two faults", withTwo],
  ] as const) {
    const count = some.filter((label) => pointed.has(label)).length;
    table.row(
      `a true pointer, ${work}`,
      "",
      `${count} of ${some.length}`,
      `≥ ${100 * TARGET}%`,
      count >= TARGET * some.length,
    );
  }
  table.row("statements that are not labelled true", "", `${unread}`, "0", unread === 0);
}
