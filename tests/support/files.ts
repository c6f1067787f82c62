import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { inProject } from "../../infra/root.js";
import { InputError } from "../../lib/input/diagnostics.js";
import { solve } from "../../lib/solve/solve.js";

export const example = (name) => readFileSync(inProject(`examples/${name}`), "utf8");

const pairsIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith(".in"))
    .map((name) => ({
      name,
      path: join(folder, name),
      output: readFileSync(join(folder, name.replace(/in$/, "out")), "utf8"),
    }));

export const SAMPLES = pairsIn(inProject("examples"));

const JUDGE_DATA = inProject("../shared/judge-data");

/** The samples, and other people's judge data where it lies beside the checkout. */
export const PAIRS = [...SAMPLES, ...(existsSync(JUDGE_DATA) ? pairsIn(JUDGE_DATA) : [])];

/** A folder that lasts for one test. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "bingo-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

export const CLI = inProject("dist/cli/bingo-judge.cjs");

export const cli = (args, options = {}) =>
  spawnSync(process.execPath, [CLI, ...args], { encoding: "utf8", input: "", maxBuffer: 2 ** 28, ...options });

/** The solution, or `{ error }` for a rejected input. */
export function outcome(source, options) {
  try {
    return solve(source, options);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { error: error.toJSON() };
  }
}

export const withLine = (text, line, replacement) =>
  text
    .split("\n")
    .with(line - 1, replacement)
    .join("\n");
export const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");

export function* inChunks(bytes, size) {
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}
