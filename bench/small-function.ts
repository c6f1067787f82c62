// Answers one event in this fresh process, as Lambda would. bench/small-account.ts starts it.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import type { FunctionSpec } from "../infra/local/template.js";

const [{ spec, event }] = (await once(process, "message")) as [{ spec: FunctionSpec; event: unknown }];
const { handler } = await import(pathToFileURL(spec.file).href);
const start = Date.now();
const result = await handler(event, {
  memoryLimitInMB: `${spec.memoryMb}`,
  getRemainingTimeInMillis: () => start + 1000 * spec.timeoutSeconds - Date.now(),
});
const peakMb = Number(/VmHWM:\s*(\d+)/.exec(readFileSync("/proc/self/status", "utf8"))?.[1]) / 1024;
const { user, system } = process.cpuUsage();
process.send?.({
  statusCode: result?.statusCode,
  cpu: (user + system) / 1e6,
  seconds: (Date.now() - start) / 1000,
  peakMb,
});
