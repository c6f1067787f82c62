import type { IncomingMessage, RequestListener } from "node:http";
import type { HttpResult } from "../../lib/http/lambda.js";
import { MAX_BODY_BYTES } from "../../lib/http/limits.js";
import { httpEvent } from "./aws-events.js";
import type { LocalFunction, Log } from "./local-function.js";

const gatewayError = (statusCode: number, message: string): HttpResult => ({
  statusCode,
  headers: { "Content-Type": "application/json" },
  body: JSON.stringify({ message }),
});

/** Stands in for the HTTP API, without its IAM check and throttle. */
export function gateway(api: LocalFunction, log: Log): RequestListener {
  async function answer(request: IncomingMessage): Promise<HttpResult> {
    const { method = "", url = "", headers } = request;
    const event = httpEvent({ method, url, headers, body: await bodyOf(request) }, api.spec.routes);
    return event ? ((await api.invoke(event)) as HttpResult) : gatewayError(404, "Not Found");
  }

  return async (request, response) => {
    const result = await answer(request).catch((error: Error) => {
      log(`${api.spec.name} failed: ${error.message}`);
      return gatewayError(500, "Internal Server Error");
    });
    const { statusCode = 200, headers = {}, body = "", isBase64Encoded } = result;
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, String(value));
    response.statusCode = statusCode;
    response.end(isBase64Encoded ? Buffer.from(body, "base64") : body);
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
