import { createInterface } from "node:readline";
import { Worker } from "node:worker_threads";
import { inProject, OFFLINE_AWS } from "../root.js";
import type { FunctionSpec } from "./template.js";
import type { Call, Reply } from "./worker.js";

export type Log = (line: string) => void;

/** A built bundle in a thread that sees the template's environment, and none of the user's. */
export class LocalFunction {
  private worker?: Worker;
  private readonly waiting = new Map<number, (reply: Omit<Reply, "id">) => void>();
  private calls = 0;

  constructor(
    readonly spec: FunctionSpec,
    private readonly environment: { AWS_ENDPOINT_URL_S3: string } & Record<string, string>,
    private readonly log: Log = () => {},
  ) {}

  async invoke(event: unknown): Promise<unknown> {
    this.worker ??= this.start();
    const call: Call = { id: this.calls++, event };
    const { result, error } = await new Promise<Omit<Reply, "id">>((resolve) => {
      this.waiting.set(call.id, resolve);
      this.worker?.postMessage(call);
    });
    this.waiting.delete(call.id);
    if (error) throw Object.assign(new Error(error.message), { name: error.name });
    return result;
  }

  async close(): Promise<void> {
    await this.worker?.terminate();
  }

  private start(): Worker {
    const env = { ...this.spec.environment, ...OFFLINE_AWS, ...this.environment };
    const worker = new Worker(inProject("build/worker.js"), {
      workerData: this.spec,
      env,
      execArgv: [],
      stdout: true,
      stderr: true,
    });
    for (const input of [worker.stdout, worker.stderr]) createInterface({ input }).on("line", this.log);
    let error = { name: "Runtime.ExitError", message: "the function stopped" };
    worker.on("message", (reply: Reply) => this.waiting.get(reply.id)?.(reply));
    worker.on("error", (cause) => {
      error = { name: cause.name, message: cause.message };
    });
    // As on Lambda, the next invocation starts afresh.
    worker.on("exit", () => {
      this.worker = undefined;
      for (const resolve of this.waiting.values()) resolve({ error });
    });
    return worker;
  }
}
