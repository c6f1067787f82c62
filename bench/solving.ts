// The command on large files.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { inProject } from "../infra/root.js";
import { type FormatName, formats } from "../lib/problems/formats.js";
import { packed, randomFile, tenTimes } from "./inputs.js";
import { BARE_NODE, type Bench, CLI, command, NODE, type Program, peakMemory, timeOf, timesOf } from "./measure.js";

/** As ratios to `wc -w`. */
const TARGETS: Record<FormatName, number> = { traditional: 0.5, patterns: 0.5, players: 0.75 };
const WITHOUT_WASM = ["--import", "data:text/javascript,delete globalThis.WebAssembly"];

export function solving(bench: Bench): void {
  const [sample, bare] = timesOf(5 * bench.runs, command("solve", inProject("examples/traditional.in")), BARE_NODE);
  bench.table.ratio("solve a sample", sample, "`node -e 0`", bare);
  for (const { name } of formats) oneFormat(bench, name);
}

function oneFormat({ table, folder, runs, megabytes, peers }: Bench, format: FormatName): void {
  const { input, output } = randomFile(format, megabytes);
  const [path, zip, answer] = ["a.in", "a.zip", "a.out"].map((name) => join(folder, name));
  // Unless it is flushed, the kernel writes a file out while it is being timed.
  const save = (file: string, content: string | Buffer): void => writeFileSync(file, content, { flush: true });
  save(path, input);
  save(zip, packed([["a.in", Buffer.from(input)]]));
  function isRight(program: Program): boolean {
    timeOf({ ...program, stdout: answer });
    return readFileSync(answer, "utf8") === output;
  }

  // A peer may be named for a format, as in "patterns: ./a.out".
  const lines = peers.map((peer) => peer.replace(`${format}:`, "")).filter((line) => !/^\w+:/.test(line));
  const rivals = lines.map((line) => ({ command: ["sh", "-c", line], stdin: path }));
  const [solve, wordCount] = [command("solve", path), { command: ["wc", "-w", path] }];
  for (const program of [...rivals, solve])
    if (!isRight(program)) throw new Error(`${program.command.join(" ")} gives a wrong ${format} output`);

  const others = [command("check", path, answer), command("solve", zip, "-o", join(folder, "zip")), ...rivals];
  const [time, wc, check, ofZip, ...theirs] = timesOf(runs, solve, wordCount, ...others);
  table.ratio(`${format}, solve ${Math.round(input.length / 1e6)} MB`, time, "wc", wc, TARGETS[format]);
  for (const [i, line] of lines.entries()) table.ratio(`${format}, \`${line}\``, theirs[i], "solve", time);
  table.ratio(`${format}, solve a zip`, ofZip, "solve", time);
  table.ratio(`${format}, check a right output in ${peakMemory("check", path, answer)}`, check, "solve", time);
  // Over fifty players are a fault, after which validate reads on.
  const validate = { ...command("validate", path), status: format === "players" ? 1 : 0 };
  table.ratio(`${format}, validate`, timeOf(validate), "wc", wc);
  const withoutWasm = { command: [NODE, ...WITHOUT_WASM, CLI, "solve", path] };
  table.ratio(`${format}, solve without WebAssembly`, timeOf(withoutWasm), "wc", wc);
  if (format !== "patterns") return;

  save(path, tenTimes(input));
  const [large, largeWc] = timesOf(3, solve, wordCount);
  table.ratio(`${format}, solve ten times as much in ${peakMemory("solve", path)}`, large, "wc", largeWc);
}
