import { statSync } from "node:fs";
import { createInterface } from "node:readline";
import { Worker } from "node:worker_threads";
import { inProject, OFFLINE_AWS } from "../root.js";
import type { FunctionSpec } from "./template.js";
import type { Call, Reply } from "./worker.js";

export type Log = (line: string) => void;

interface Thread {
  worker: Worker;
  /** When the bundle that it runs was written. */
  built?: number;
  waiting: Map<Call["id"], (reply: Omit<Reply, "id">) => void>;
}

/** A built bundle in a thread that sees the template's environment, and none of the user's. */
export class LocalFunction {
  /** The last takes new events. The others run an older build, and stop when they have answered theirs. */
  private threads: Thread[] = [];
  private calls = 0;

  constructor(
    readonly spec: FunctionSpec,
    private readonly environment: { AWS_ENDPOINT_URL_S3: string } & Record<string, string>,
    private readonly log: Log = () => {},
  ) {}

  async invoke(event: unknown): Promise<unknown> {
    const { worker, waiting } = this.current();
    const call: Call = { id: this.calls++, event };
    const { result, error } = await new Promise<Omit<Reply, "id">>((resolve) => {
      waiting.set(call.id, resolve);
      worker.postMessage(call);
    });
    waiting.delete(call.id);
    for (const older of this.threads.slice(0, -1)) if (older.waiting.size === 0) older.worker.terminate();
    if (error) throw Object.assign(new Error(error.message), { name: error.name });
    return result;
  }

  async close(): Promise<void> {
    await Promise.all(this.threads.map(({ worker }) => worker.terminate()));
  }

  private current(): Thread {
    const last = this.threads.at(-1);
    // The file is missing for a moment while a build moves in.
    const built = statSync(this.spec.file, { throwIfNoEntry: false })?.mtimeMs ?? last?.built;
    return last && last.built === built ? last : this.start(built);
  }

  private start(built?: number): Thread {
    const env = { ...this.spec.environment, ...OFFLINE_AWS, ...this.environment };
    const options = { workerData: this.spec, env, execArgv: [], stdout: true, stderr: true };
    const worker = new Worker(inProject("build/worker.js"), options);
    const thread: Thread = { worker, built, waiting: new Map() };
    this.threads.push(thread);
    for (const input of [worker.stdout, worker.stderr]) createInterface({ input }).on("line", this.log);
    let error = { name: "Runtime.ExitError", message: "the function stopped" };
    worker.on("message", (reply: Reply) => thread.waiting.get(reply.id)?.(reply));
    worker.on("error", (cause) => {
      error = cause;
    });
    // As on Lambda, the next invocation starts afresh.
    worker.on("exit", () => {
      this.threads = this.threads.filter((other) => other !== thread);
      for (const resolve of thread.waiting.values()) resolve({ error });
    });
    return thread;
  }
}
