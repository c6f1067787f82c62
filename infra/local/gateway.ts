import type { IncomingMessage, RequestListener } from "node:http";
import type { APIGatewayProxyStructuredResultV2 as HttpResult } from "aws-lambda";
import { MAX_BODY_BYTES } from "../../lib/http/limits.js";
import { httpEvent } from "./aws-events.js";
import type { LocalFunction, Log } from "./local-function.js";

const FAILED: HttpResult = {
  statusCode: 500,
  headers: { "Content-Type": "application/json" },
  body: JSON.stringify({ message: "Internal Server Error" }),
};

/** Stands in for the HTTP API, without its IAM check and throttle. */
export function gateway(api: LocalFunction, log: Log): RequestListener {
  return async (request, response) => {
    const { method = "", url = "", headers } = request;
    let result = FAILED;
    try {
      const event = httpEvent({ method, url, headers, body: await bodyOf(request) }, api.spec.routes);
      result = (await api.invoke(event)) as HttpResult;
    } catch (error) {
      log(`${api.spec.name} failed: ${(error as Error).message}`);
    }
    for (const [name, value] of Object.entries(result.headers ?? {})) response.setHeader(name, String(value));
    response.statusCode = result.statusCode ?? 200;
    response.end(Buffer.from(result.body ?? "", result.isBase64Encoded ? "base64" : "utf8"));
  };
}

/** Keeps only as much of a body as the function needs in order to refuse it. */
async function bodyOf(request: IncomingMessage): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of request) {
    if (length <= MAX_BODY_BYTES) chunks.push(chunk);
    length += chunk.length;
  }
  return Buffer.concat(chunks);
}
