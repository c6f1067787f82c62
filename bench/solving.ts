// The command on large files.
import { createHash } from "node:crypto";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { createInflateRaw } from "node:zlib";
import { inProject } from "../infra/root.js";
import { type FormatName, formats } from "../lib/problems/formats.js";
import { BLOCK } from "../lib/solve/solver.js";
import { type Input, material, writeInput, zipped } from "./inputs.js";
import {
  alternate,
  BARE_NODE,
  type Bench,
  CLI,
  command,
  NODE,
  observe,
  type Program,
  probed,
  timeOf,
  timesOf,
} from "./measure.js";

/** As ratios to `wc -w`. */
const TARGETS: Record<FormatName, number> = { traditional: 0.5, patterns: 0.5, players: 0.75 };
const WITHOUT_WASM = ["--import", "data:text/javascript,delete globalThis.WebAssembly"];

export async function solving(bench: Bench): Promise<void> {
  const { table, folder, runs, megabytes } = bench;
  const [sample, bare] = await timesOf(5 * runs, command("solve", inProject("examples/traditional.in")), BARE_NODE);
  table.ratio("solve a sample", sample, "`node -e 0`", bare);
  for (const { name } of formats) {
    const made = material(name, megabytes);
    await oneFile(bench, name, writeInput(folder, made));
    if (name !== "patterns") continue;
    const large = writeInput(folder, made, 10);
    const { digest, peakMb } = await observe(probed("command", CLI, "solve", large.path));
    if (digest !== large.digest) throw new Error(`wrong output for ${large.path}`);
    const [time, wc] = await timesOf(3, command("solve", large.path), { command: ["wc", "-w", large.path] });
    table.ratio(`${name}, solve ${10 * megabytes} MB in ${Math.round(peakMb)} MB`, time, "wc", wc);
    rmSync(large.path);
  }
}

async function oneFile({ table, folder, runs, peers }: Bench, format: FormatName, input: Input): Promise<void> {
  const { path } = input;
  const [zip, answer] = [await zipped(input), join(folder, "a.out")];
  const [toFile, ofZip] = [command("solve", path, "-o", answer), command("solve", zip, "-o", join(folder, "zip"))];
  const zipBytes = readFileSync(zip);
  const [plain, zipTime, inflating] = await alternate(runs, [
    () => timeOf(toFile),
    () => timeOf(ofZip),
    () => inflateTime(zipBytes),
  ]);
  for (const file of [answer, join(folder, "zip", "a.out")])
    if (createHash("sha256").update(readFileSync(file)).digest("hex") !== input.digest)
      throw new Error(`${file} is wrong`);

  const rivals = await rightPeers(peers, input);
  const wordCount = { command: ["wc", "-w", path] };
  const [solve, wc, check, ...theirs] = await timesOf(
    runs,
    command("solve", path),
    wordCount,
    command("check", path, answer),
    ...rivals,
  );
  table.ratio(`${format}, solve`, solve, "wc", wc, TARGETS[format]);
  for (const [i, time] of theirs.entries()) table.ratio(`${format}, peer \`${rivals[i].command[2]}\``, time, "wc", wc);
  table.ratio(`${format}, solve a zip`, zipTime, "inflating, then solving", plain + inflating);
  const { peakMb } = await observe(probed("command", CLI, "check", path, answer));
  table.ratio(`${format}, check a right output in ${Math.round(peakMb)} MB`, check, "solve", solve);

  // Over fifty players are a fault, after which validate reads on.
  const validating = { ...command("validate", path), status: format === "players" ? 1 : 0 };
  const [validate, slow] = await timesOf(1, validating, { command: [NODE, ...WITHOUT_WASM, CLI, "solve", path] });
  table.ratio(`${format}, validate`, validate, "wc", wc);
  table.ratio(`${format}, solve without WebAssembly`, slow, "wc", wc);
  for (const file of [path, zip]) rmSync(file);
}

/** Those that answer this file rightly. One may be named for a format, as in "patterns: ./a.out". */
async function rightPeers(peers: string[], { path, digest, format }: Input): Promise<Program[]> {
  const right: Program[] = [];
  for (const peer of peers) {
    const [, only = format, line] = /^(?:(\w+):\s*)?(.*)$/s.exec(peer) as string[];
    if (only !== format) continue;
    const rival = { command: ["sh", "-c", line], stdin: path };
    if ((await observe(rival)).digest === digest) right.push(rival);
    else console.error(`${line} gives a wrong ${format} output, so it is not timed`);
  }
  return right;
}

/** How long node:zlib takes to inflate the first file of a zip that is in memory, and to throw the bytes away. */
async function inflateTime(zip: Buffer): Promise<number> {
  const headerBytes = 30 + zip.readUInt16LE(26) + zip.readUInt16LE(28);
  const start = performance.now();
  for await (const _ of createInflateRaw({ chunkSize: 4 * BLOCK }).end(zip.subarray(headerBytes)));
  return performance.now() - start;
}
