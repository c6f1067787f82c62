// Runs in a thread of its own, and calls one function's handler as Lambda would.
import { randomUUID } from "node:crypto";
import { pathToFileURL } from "node:url";
import { parentPort, workerData } from "node:worker_threads";
import type { FunctionSpec } from "./template.js";

export interface Call {
  id: number;
  event: unknown;
}

export interface Reply {
  id: number;
  result?: unknown;
  error?: { name: string; message: string };
}

const spec: FunctionSpec = workerData;
const bundle = await import(pathToFileURL(spec.file).href);

parentPort?.on("message", async ({ id, event }: Call) => {
  const end = Date.now() + spec.timeoutSeconds * 1000;
  const context = {
    functionName: spec.name,
    functionVersion: "$LATEST",
    invokedFunctionArn: `arn:aws:lambda:us-east-1:123456789012:function:${spec.name}`,
    memoryLimitInMB: String(spec.memoryMb),
    awsRequestId: randomUUID(),
    getRemainingTimeInMillis: () => Math.max(0, end - Date.now()),
  };
  const reply: Reply = { id };
  try {
    reply.result = await bundle[spec.handler](event, context);
  } catch (error) {
    reply.error = { name: (error as Error).name, message: (error as Error).message };
  }
  parentPort?.postMessage(reply);
});
