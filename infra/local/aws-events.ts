// Events as AWS sends them, but for the fields that no function reads.
import { isUtf8 } from "node:buffer";
import { randomUUID } from "node:crypto";
import { unescape as percentDecode } from "node:querystring";
import type { UploadEvent } from "../../lib/bucket/events.js";
import type { HttpEvent } from "../../lib/http/lambda.js";
import { matchPath } from "../../lib/http/router.js";

export interface Created {
  bucket: string;
  key: string;
  size?: number;
  eTag?: string;
}

export function s3Event({ bucket, key, ...facts }: Created): Required<UploadEvent> {
  const formEncoded = new URLSearchParams({ key }).toString().slice("key=".length).replaceAll("%2F", "/");
  return { Records: [{ s3: { bucket: { name: bucket }, object: { key: formEncoded, ...facts } } }] };
}

interface Received {
  method: string;
  url: string;
  headers: Record<string, string | string[] | undefined>;
  body: Buffer;
}

export function httpEvent({ method, url, headers, body }: Received, routes: readonly string[]): HttpEvent {
  const [, path, rawQueryString] = /^([^?]*)\??(.*)$/s.exec(url) as string[];
  // In spite of its name, an HTTP API's rawPath is decoded, and it ends at a decoded question mark.
  const [rawPath] = percentDecode(path).split("?");
  const parameterIn = (route: string): string | undefined =>
    route.startsWith(`${method} `) ? matchPath(route.slice(method.length + 1), path) : undefined;
  const routeKey = routes.find((route) => parameterIn(route) !== undefined) ?? "$default";
  const variable = /\{(\w+)/.exec(routeKey)?.[1];
  const asText = /^text\/|json|xml/i.test(String(headers["content-type"])) && isUtf8(body);
  return {
    routeKey,
    rawPath,
    rawQueryString,
    headers: Object.fromEntries(Object.entries(headers).map(([name, value]) => [name, String(value)])),
    ...(variable && { pathParameters: { [variable]: percentDecode(parameterIn(routeKey) ?? "") } }),
    requestContext: { requestId: randomUUID(), http: { method } },
    ...(body.length > 0 && { body: body.toString(asText ? "utf8" : "base64") }),
    isBase64Encoded: body.length > 0 && !asText,
  };
}
