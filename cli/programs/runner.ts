// Runs a program on this machine, once for each input, within limits.
import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { chmodSync, closeSync, openSync, readFileSync, unlinkSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import spawn from "cross-spawn";
import type { Runner } from "../../lib/runs/trials.js";
import type { Run, Stop } from "../../lib/verdict/verdict.js";
import { timeLimits } from "./limits.js";
import { Meter, TICK_SECONDS } from "./meter.js";
import { Pipes } from "./pipes.js";
import { killGroup, killMarked, RUN_MARK, usageOf, WINDOWS } from "./processes.js";
import { withCleanUp, withScratchFolder } from "./scratch.js";
import { type Backstop, endingIn, inShell } from "./shell.js";
import { cannotStart, requireStartable } from "./tools.js";

export interface Launch {
  command: string[];
  /** The CPU time for each run. By default it grows with the input. */
  seconds?: number;
  /** By default, this command's own. */
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  /** The command that starts it, such as a sandbox. */
  within?: string[];
  backstop?: Backstop;
  /** Standard error counts as output, as a compiler's should. */
  mergesOutput?: boolean;
}

const STDERR_KEPT = 2000;
/** How long a child that has left the program's group may hold its output open. */
const LINGER_MS = 200;
/** For how many wall limits a run may be kept from the CPU, at its first try and at its second. */
const PATIENCE = { first: 3, second: 10 };

/** Gives a job a runner for the command. Nothing that it starts outlives the job, or an interrupt. */
export function withRunner<Result>(launch: Launch, job: (runner: Runner) => Promise<Result>): Promise<Result> {
  if (!WINDOWS) requireStartable(launch.command[0]);
  return withScratchFolder((folder) => {
    const program = new Program(launch, folder);
    return withCleanUp(
      () => program.kill(),
      () => job((...request) => program.run(...request)),
    );
  });
}

interface Started {
  child: ChildProcess;
  stdout: Readable;
  stderr: Readable;
  /** What the shell says. Windows has none. */
  shell?: Readable;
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

  async run(input: string | Uint8Array, maxOutputBytes: number, asked?: number): Promise<Run> {
    const limits = timeLimits(Buffer.byteLength(input), this.launch.seconds, asked);
    const attempt = async (patience: number): Promise<Run> => {
      const stdin = this.openAsFile(input);
      try {
        const run = await this.collect(this.start(stdin), maxOutputBytes, new Meter(limits, patience));
        // The program shares this descriptor's position.
        return { ...run, limit: limits.cpu, hasRead: readFileSync(stdin).length < Buffer.byteLength(input) };
      } finally {
        closeSync(stdin);
      }
    };
    const first = await attempt(PATIENCE.first);
    return first.stopped === "starved" ? attempt(PATIENCE.second) : first;
  }

  private async collect(started: Started, maxOutputBytes: number, meter: Meter): Promise<Run> {
    const chunks: Buffer[] = [];
    let length = 0;
    let errorTail = Buffer.alloc(0);
    let shellWords = "";
    let stopped: Stop | undefined;

    const stop = (why?: Stop): void => {
      if (stopped || !why) return;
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
    started.shell?.on("data", (chunk) => {
      shellWords = (shellWords + chunk).slice(-STDERR_KEPT);
    });

    const startedAt = performance.now();
    const wall = (): number => (performance.now() - startedAt) / 1000;
    const look = (): void => stop(meter.look(usageOf(started.child.pid as number), wall()));
    const exit = await this.finish(started, setInterval(look, 1000 * TICK_SECONDS));
    const { status, cpuSeconds } = endingIn(shellWords, exit);
    if (meter.charge(started.shell ? cpuSeconds : wall(), wall())) stopped ??= "time-limit";
    const seconds = Math.round(1000 * meter.seconds) / 1000;
    return { output: Buffer.concat(chunks), stopped, status, stderr: errorTail.toString("utf8"), seconds };
  }

  private start(stdin: number): Started {
    const { within = [], backstop, cwd, env = process.env } = this.launch;
    const command = WINDOWS ? this.launch.command : [...within, ...inShell(this.launch.command, backstop)];
    const [out, error] = WINDOWS ? [] : [this.pipes.open(), this.pipes.open()];
    const child = spawn(command[0], command.slice(1), {
      cwd,
      env: { ...env, [RUN_MARK]: this.mark },
      stdio: [stdin, out?.writer ?? "pipe", error?.writer ?? "pipe", WINDOWS ? "ignore" : "pipe"],
      detached: !WINDOWS,
      windowsHide: true,
    });
    for (const pipe of [out, error]) if (pipe) closeSync(pipe.writer);
    this.runningPid = child.pid;
    return {
      child,
      stdout: out?.reader ?? (child.stdout as Readable),
      stderr: error?.reader ?? (child.stderr as Readable),
      shell: (child.stdio[3] as Readable | null) ?? undefined,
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

  /** Waits for the program's end and its last output, and gives its exit code or the signal that ended it. */
  private async finish({ child, stdout, stderr, shell }: Started, watch: NodeJS.Timeout): Promise<Run["status"]> {
    const streams = shell ? [stdout, stderr, shell] : [stdout, stderr];
    const drained = Promise.allSettled(streams.map((stream) => once(stream, "close")));
    try {
      const [code, signal] = await once(child, "exit");
      // On Windows the id of a process that has ended may already be another's.
      if (!WINDOWS) killGroup(child.pid as number);
      return code ?? signal;
    } catch (error) {
      throw cannotStart(this.launch.command[0], error);
    } finally {
      clearInterval(watch);
      this.runningPid = undefined;
      await this.drain(drained);
      for (const stream of streams) stream.destroy();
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
