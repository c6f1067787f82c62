// The one file that knows the shape of API Gateway's events (payload 2.0).
import type { APIGatewayProxyEventV2, APIGatewayProxyStructuredResultV2 as HttpResult } from "aws-lambda";
import { HttpError } from "./errors.js";
import { MAX_RESPONSE_BYTES } from "./limits.js";
import type { HttpRequest, HttpResponse, Resources } from "./message.js";
import { route } from "./router.js";
import { tooLarge } from "./too-large.js";

/** The part of an event that is read. */
export type HttpEvent = Omit<APIGatewayProxyEventV2, "version" | "requestContext"> & {
  requestContext: { requestId: string; http: { method: string } };
};

/** Never throws: `onFailure` gets what went wrong, and the caller only a request id. */
export async function answerHttp(
  event: HttpEvent,
  resources: Resources,
  onFailure: (error: Error) => void,
): Promise<HttpResult> {
  try {
    const request = requestOf(event);
    const result = resultOf(await route(request, resources));
    if (request.method === "HEAD") result.body = "";
    const fits = Buffer.byteLength(JSON.stringify(result)) <= MAX_RESPONSE_BYTES;
    return fits ? result : resultOf(tooLarge("answer", request).toResponse());
  } catch (error) {
    onFailure(error as Error);
    const { requestId } = event.requestContext ?? {};
    const failure = new HttpError(500, "internal", "the request failed on our side; try again", { requestId });
    return resultOf(failure.toResponse());
  }
}

function requestOf(event: HttpEvent): HttpRequest {
  const { rawPath, pathParameters, rawQueryString, headers = {}, body = "", isBase64Encoded } = event;
  // An HTTP API decodes rawPath and cuts it at a decoded "?". The parameter should be the same name, uncut.
  const name = rawPath.startsWith("/files/") ? pathParameters?.name : undefined;
  const path = name === undefined ? rawPath : `/files/${name}`;
  return {
    method: event.requestContext.http.method,
    path,
    pathIsCertain: name === undefined ? !rawPath.includes("%") : [path, path.split("?")[0]].includes(rawPath),
    query: new URLSearchParams(rawQueryString),
    // sam local keeps the names' case.
    headers: Object.fromEntries(Object.entries(headers).map(([header, value]) => [header.toLowerCase(), value])),
    body: isBase64Encoded ? Buffer.from(body ?? "", "base64") : bytesOfText(body ?? ""),
  };
}

/** The gateway decodes a text body as UTF-8, which replaces UTF-16's mark. If it replaced no more, that is undone. */
function bytesOfText(body: string): Uint8Array {
  const [, rest] = /^\ufffd\ufffd(.?\0[^\ufffd]*)$/s.exec(body) ?? [];
  if (rest === undefined) return Buffer.from(body);
  const mark = rest[0] === "\0" ? [0xfe, 0xff] : [0xff, 0xfe];
  return Buffer.concat([Buffer.from(mark), Buffer.from(rest)]);
}

const resultOf = ({ status, headers, body }: HttpResponse): HttpResult => ({
  statusCode: status,
  headers: { ...headers, "X-Content-Type-Options": "nosniff", "Cache-Control": "no-store" },
  body: typeof body === "string" ? body : Buffer.from(body).toString("base64"),
  isBase64Encoded: typeof body !== "string",
});
