// Answers one event in this fresh process, as Lambda would.
import { once } from "node:events";
import { pathToFileURL } from "node:url";
import type { FunctionSpec } from "../infra/local/template.js";

const [{ spec, event }] = (await once(process, "message")) as [{ spec: FunctionSpec; event: unknown }];
const { handler } = await import(pathToFileURL(spec.file).href);
const start = Date.now();
const result = await handler(event, {
  memoryLimitInMB: `${spec.memoryMb}`,
  getRemainingTimeInMillis: () => start + 1000 * spec.timeoutSeconds - Date.now(),
});
process.send?.({ statusCode: result?.statusCode, seconds: (Date.now() - start) / 1000 }, () => process.exit());
