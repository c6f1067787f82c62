import { readFile } from "node:fs/promises";
import type { Context } from "aws-lambda";
import { answerHttp, type HttpEvent, type HttpResult } from "../lib/http/lambda.js";
import type { Resources } from "../lib/http/message.js";
import { deadline } from "./deadline.js";
import { observed, recordFailure, recordRequest } from "./telemetry.js";

function resources(context: Context): Resources {
  const endsAt = deadline(context);
  return {
    endsAt,
    memoryMb: Number(context.memoryLimitInMB),
    // The SDK is a chunk of its own, which the routes that store nothing never load.
    storage: async () => (await import("./api-storage.js")).apiStorage(endsAt),
    page: () => readFile(new URL("page.html", import.meta.url), "utf8"),
  };
}

export const handler = (event: HttpEvent, context: Context): Promise<HttpResult> =>
  observed(context, async () => recordRequest(event, await answerHttp(event, resources(context), recordFailure)));
