// Events shaped as AWS sends them.
import { isUtf8 } from "node:buffer";
import { randomUUID } from "node:crypto";
import { unescape as percentDecode } from "node:querystring";
import type { APIGatewayProxyEventV2, S3Event } from "aws-lambda";
import { matchPath } from "../../lib/http/router.js";
import { LOOPBACK } from "../root.js";

export interface Created {
  bucket: string;
  key: string;
  /** Such as "ObjectCreated:Put". */
  eventName?: string;
  size?: number;
  eTag?: string;
}

let sequence = 0;

export function s3Event({ bucket, key, eventName = "ObjectCreated:Put", size = 0, eTag = "" }: Created): S3Event {
  const formEncoded = new URLSearchParams({ key }).toString().slice("key=".length).replaceAll("%2F", "/");
  const principal = { principalId: "LOCAL" };
  const record = {
    eventVersion: "2.1",
    eventSource: "aws:s3",
    awsRegion: "us-east-1",
    eventTime: new Date().toISOString(),
    eventName,
    userIdentity: principal,
    requestParameters: { sourceIPAddress: LOOPBACK },
    responseElements: { "x-amz-request-id": randomUUID(), "x-amz-id-2": randomUUID() },
    s3: {
      s3SchemaVersion: "1.0",
      configurationId: "Upload",
      bucket: { name: bucket, ownerIdentity: principal, arn: `arn:aws:s3:::${bucket}` },
      object: { key: formEncoded, size, eTag, sequencer: (++sequence).toString(16).toUpperCase().padStart(18, "0") },
    },
  };
  return { Records: [record] };
}

export interface Received {
  method: string;
  url: string;
  headers: Record<string, string | string[] | undefined>;
  body: Buffer;
}

/** The event for the route that a request matches, if it matches one. */
export function httpEvent(
  { method, url, headers, body }: Received,
  routes: readonly string[],
): APIGatewayProxyEventV2 | undefined {
  const [, path, rawQueryString] = /^([^?]*)\??(.*)$/s.exec(url) as string[];
  // In spite of its name, an HTTP API's rawPath is decoded, and it ends at a decoded question mark.
  const [rawPath] = percentDecode(path).split("?");
  const parameterIn = (route: string): string | undefined =>
    route.startsWith(`${method} `) ? matchPath(route.slice(method.length + 1), path) : undefined;
  const routeKey =
    routes.find((route) => parameterIn(route) !== undefined) ?? routes.find((route) => route === "$default");
  if (!routeKey) return undefined;

  const variable = /\{(\w+)/.exec(routeKey)?.[1];
  const asText = /^text\/|json|xml/i.test(String(headers["content-type"])) && isUtf8(body);
  const now = new Date();
  return {
    version: "2.0",
    routeKey,
    rawPath,
    rawQueryString,
    headers: Object.fromEntries(Object.entries(headers).map(([name, value]) => [name, String(value)])),
    ...(rawQueryString && { queryStringParameters: Object.fromEntries(new URLSearchParams(rawQueryString)) }),
    ...(variable && { pathParameters: { [variable]: percentDecode(parameterIn(routeKey) ?? "") } }),
    requestContext: {
      accountId: "123456789012",
      apiId: "local",
      domainName: String(headers.host ?? LOOPBACK),
      domainPrefix: "local",
      http: {
        method,
        path: rawPath,
        protocol: "HTTP/1.1",
        sourceIp: LOOPBACK,
        userAgent: String(headers["user-agent"] ?? ""),
      },
      requestId: randomUUID(),
      routeKey,
      stage: "$default",
      time: now.toUTCString(),
      timeEpoch: now.getTime(),
    },
    ...(body.length > 0 && { body: body.toString(asText ? "utf8" : "base64") }),
    isBase64Encoded: body.length > 0 && !asText,
  };
}
