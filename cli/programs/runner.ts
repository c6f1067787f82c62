// Runs a program on this machine, once for each input, within limits.
import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { chmodSync, closeSync, openSync, readFileSync, unlinkSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import spawn from "cross-spawn";
import type { Runner } from "../../lib/runs/trials.js";
import type { Run } from "../../lib/verdict/verdict.js";
import { codeOf } from "../terminal.js";
import { Pipes } from "./pipes.js";
import { killGroup, killMarked, memoryOfTree, RUN_MARK, WINDOWS } from "./processes.js";
import { withCleanUp, withScratchFolder } from "./scratch.js";

export interface Launch {
  command: string[];
  milliseconds: number;
  /** By default, this command's own. */
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  /** The most that all its processes may hold together. */
  memoryBytes?: number;
  /** Standard error counts as output, as a compiler's should. */
  mergesOutput?: boolean;
}

const STDERR_KEPT = 2000;
/** How long a child that has left the program's group may hold its output open. */
const LINGER_MS = 200;
/** How often time and memory are looked at. */
const TICK_MS = 25;

const REASONS: Record<string, string> = {
  ENOENT: "there is no such program; write ./NAME for one in this folder",
  EACCES: "it is not executable; compile it, or name its interpreter first",
};

/** Gives a job a runner for the command. Nothing that it starts outlives the job, or an interrupt. */
export function withRunner<Result>(launch: Launch, job: (runner: Runner) => Promise<Result>): Promise<Result> {
  return withScratchFolder((folder) => {
    const program = new Program(launch, folder);
    return withCleanUp(
      () => program.kill(),
      () => job((input, maxOutputBytes) => program.run(input, maxOutputBytes)),
    );
  });
}

interface Started {
  child: ChildProcess;
  stdout: Readable;
  stderr: Readable;
}

class Program {
  private readonly pipes: Pipes;
  private readonly mark: string;
  private runningPid?: number;

  constructor(
    private readonly launch: Launch,
    private readonly folder: string,
  ) {
    this.pipes = new Pipes(folder);
    this.mark = basename(folder);
  }

  kill(): void {
    if (this.runningPid !== undefined) killGroup(this.runningPid);
    killMarked(this.mark);
  }

  async run(input: string | Uint8Array, maxOutputBytes: number): Promise<Run> {
    const stdin = this.openAsFile(input);
    try {
      const run = await this.collect(this.start(stdin), maxOutputBytes);
      // The program shares this descriptor's position.
      return { ...run, hasRead: readFileSync(stdin).length < Buffer.byteLength(input) };
    } finally {
      closeSync(stdin);
    }
  }

  private async collect(started: Started, maxOutputBytes: number): Promise<Run> {
    const chunks: Buffer[] = [];
    let length = 0;
    let errorTail = Buffer.alloc(0);
    let stopped: Run["stopped"] | "memory-limit";

    const stop = (why: typeof stopped): void => {
      if (stopped) return;
      stopped = why;
      this.kill();
    };
    const onOutput = (chunk: Buffer): void => {
      if (length <= maxOutputBytes) chunks.push(chunk);
      length += chunk.length;
      if (length > maxOutputBytes) stop("output-limit");
    };
    const onError = (chunk: Buffer): void => {
      errorTail = Buffer.concat([errorTail, chunk.subarray(-STDERR_KEPT)]).subarray(-STDERR_KEPT);
    };
    started.stdout.on("data", onOutput);
    started.stderr.on("data", this.launch.mergesOutput ? onOutput : onError);

    const status = await this.finish(started, this.watch(stop));
    const output = Buffer.concat(chunks);
    if (stopped === "memory-limit") return { output, status, stderr: "It was stopped, as it took too much memory.\n" };
    return { output, stopped, status, stderr: errorTail.toString("utf8") };
  }

  private start(stdin: number): Started {
    const { command, cwd, env = process.env } = this.launch;
    const [out, error] = WINDOWS ? [] : [this.pipes.open(), this.pipes.open()];
    const child = spawn(command[0], command.slice(1), {
      cwd,
      env: { ...env, [RUN_MARK]: this.mark },
      stdio: [stdin, out?.writer ?? "pipe", error?.writer ?? "pipe"],
      detached: !WINDOWS,
      windowsHide: true,
    });
    for (const pipe of [out, error]) if (pipe) closeSync(pipe.writer);
    this.runningPid = child.pid;
    return {
      child,
      stdout: out?.reader ?? (child.stdout as Readable),
      stderr: error?.reader ?? (child.stderr as Readable),
    };
  }

  /** A file, as on a judge: a program can then open /dev/stdin, or ask for its size. */
  private openAsFile(input: string | Uint8Array): number {
    const path = join(this.folder, "input");
    writeFileSync(path, input);
    const descriptor = openSync(path, "r");
    if (WINDOWS) return descriptor;
    chmodSync(path, 0o444);
    unlinkSync(path);
    return descriptor;
  }

  /** A late tick counts as two at most. While this thread is busy nobody reads the output, so the program may be waiting. */
  private watch(stop: (why: "time-limit" | "memory-limit") => void): NodeJS.Timeout {
    const { milliseconds, memoryBytes } = this.launch;
    let lastTick = performance.now();
    let elapsed = 0;
    return setInterval(() => {
      const now = performance.now();
      elapsed += Math.min(now - lastTick, 2 * TICK_MS);
      lastTick = now;
      if (elapsed >= milliseconds) stop("time-limit");
      if (memoryBytes === undefined || this.runningPid === undefined) return;
      if (memoryOfTree(this.runningPid) > memoryBytes) stop("memory-limit");
    }, TICK_MS);
  }

  /** Waits for the program's end and its last output, and gives its exit code or the signal that ended it. */
  private async finish({ child, stdout, stderr }: Started, watch: NodeJS.Timeout): Promise<Run["status"]> {
    const drained = Promise.allSettled([once(stdout, "close"), once(stderr, "close")]);
    try {
      const [code, signal] = await once(child, "exit");
      // On Windows the id of a process that has ended may already be another's.
      if (!WINDOWS) killGroup(child.pid as number);
      return code ?? signal;
    } catch (error) {
      const reason = REASONS[codeOf(error) ?? ""] ?? (error as Error).message;
      throw new Error(`cannot start ${this.launch.command[0]}: ${reason}`);
    } finally {
      clearInterval(watch);
      this.runningPid = undefined;
      await this.drain(drained);
      stdout.destroy();
      stderr.destroy();
    }
  }

  /** A child that has left the group may still hold the output open. It is stopped, or else given up on. */
  private async drain(drained: Promise<unknown>): Promise<void> {
    const isDrained = (): Promise<boolean> =>
      Promise.race([drained.then(() => true), sleep(LINGER_MS, false, { ref: false })]);
    if (await isDrained()) return;
    killMarked(this.mark);
    await isDrained();
  }
}
