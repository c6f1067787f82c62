import { readFile } from "node:fs/promises";
import { INPUT } from "../lib/bucket/keys.js";
import { answerHttp, type HttpEvent } from "../lib/http/lambda.js";
import { logger, observed, recordFailure } from "./telemetry.js";

export const handler = observed(async (event: HttpEvent, endsAt) => {
  // The SDK is a chunk of its own, which the routes that store nothing never load.
  const storage = async () => (await import("./api-storage.js")).apiStorage(endsAt);
  const page = () => readFile(new URL("page.html", import.meta.url), "utf8");
  const name = event.pathParameters?.name;
  const onFailure = (error: Error) => recordFailure(error, name && INPUT + name);
  const result = await answerHttp(event, { endsAt, storage, page }, onFailure);
  const requestId = event.requestContext?.requestId;
  logger.info("request", { route: event.routeKey, status: result.statusCode, requestId });
  return result;
});
