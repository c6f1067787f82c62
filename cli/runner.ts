// Runs the user's own program, on this machine.
import type { ChildProcess } from "node:child_process";
import { closeSync, mkdtempSync, openSync, rmSync, writeFileSync } from "node:fs";
import { constants, tmpdir } from "node:os";
import { join } from "node:path";
import spawn from "cross-spawn";
import { decode } from "../lib/input/text.js";
import type { Run, Runner } from "../lib/judge/test-program.js";
import { codeOf } from "./terminal.js";

const STDERR_KEPT = 2000;
/** How long a child that has left the program's group may hold its output open. */
const LINGER_MS = 200;
const WINDOWS = process.platform === "win32";
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

function killWithChildren({ pid }: ChildProcess): void {
  if (pid === undefined) return;
  try {
    if (WINDOWS) spawn.sync("taskkill", ["/pid", `${pid}`, "/t", "/f"], { stdio: "ignore" });
    else process.kill(-pid, "SIGKILL");
  } catch {
    // All of them have ended.
  }
}

/** Gives a job a runner for the command. Nothing that it starts outlives the job, or a Ctrl-C. */
export async function withRunner<Result>(
  [program, ...args]: string[],
  milliseconds: number,
  job: (runner: Runner) => Promise<Result>,
): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), "bingo-judge-"));
  let running: ChildProcess | undefined;
  const cleanUp = (): void => {
    if (running) killWithChildren(running);
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  };
  const onSignal = (signal: NodeJS.Signals): void => {
    cleanUp();
    process.exit(128 + constants.signals[signal]);
  };
  for (const signal of SIGNALS) process.on(signal, onSignal);

  const runner: Runner = (input, maxOutputBytes) =>
    new Promise<Run>((resolve, reject) => {
      // A file, as on a judge: a program can then open /dev/stdin, or ask for its size.
      const path = join(folder, "input");
      writeFileSync(path, input);
      const stdin = openSync(path, "r");
      const child = spawn(program, args, { stdio: [stdin, "pipe", "pipe"], detached: !WINDOWS, windowsHide: true });
      closeSync(stdin);
      running = child;

      const chunks: Buffer[] = [];
      let [length, stderr] = [0, Buffer.alloc(0)];
      let stopped: Run["stopped"];
      const stop = (why: Run["stopped"]): void => {
        if (!stopped && running) killWithChildren(child);
        stopped ??= why;
      };
      let timer = setTimeout(() => stop("time-limit"), milliseconds);
      child.stdout?.on("data", (chunk: Buffer) => {
        if (length <= maxOutputBytes) chunks.push(chunk);
        length += chunk.length;
        if (length > maxOutputBytes) stop("output-limit");
      });
      child.stderr?.on("data", (chunk: Buffer) => {
        stderr = Buffer.concat([stderr, chunk.subarray(-STDERR_KEPT)]).subarray(-STDERR_KEPT);
      });

      child.on("error", (error) => {
        clearTimeout(timer);
        reject(new Error(`cannot start ${program}: ${REASONS[codeOf(error) ?? ""] ?? error.message}`));
      });
      child.on("exit", () => {
        // On Windows the id of a process that has ended may already be another's.
        if (!WINDOWS) killWithChildren(child);
        running = undefined;
        clearTimeout(timer);
        timer = setTimeout(
          () => setImmediate(() => [child.stdout, child.stderr].map((stream) => stream?.destroy())),
          LINGER_MS,
        );
      });
      child.on("close", (code, signal) => {
        clearTimeout(timer);
        resolve({ output: Buffer.concat(chunks), stopped, status: code ?? `${signal}`, stderr: decode(stderr) });
      });
    });

  try {
    return await job(runner);
  } finally {
    for (const signal of SIGNALS) process.off(signal, onSignal);
    cleanUp();
  }
}

const REASONS: Record<string, string> = {
  ENOENT: "there is no such program; write ./NAME for one in this folder",
  EACCES: "it is not executable; compile it, or name its interpreter first",
};
