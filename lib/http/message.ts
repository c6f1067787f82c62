// Plain objects, not fetch's Request and Response: loading those takes longer than the rest of a cold start.
import type { ObjectOutcome } from "../bucket/answer.js";
import type { Bucket, Links } from "../bucket/bucket.js";

export interface HttpRequest {
  method: string;
  /** Decoded. */
  path: string;
  /** False if the gateway's account of the path leaves open what the caller wrote. */
  pathIsCertain: boolean;
  query: URLSearchParams;
  /** With lowercase names. */
  headers: Record<string, string | undefined>;
  body: Uint8Array;
}

export interface HttpResponse {
  status: number;
  headers: Record<string, string>;
  body: string | Uint8Array;
}

export interface Storage {
  bucket: Bucket;
  links: Links;
  /** Undefined if the request's time ran out first. */
  answer(key: string): Promise<ObjectOutcome | undefined>;
}

/** What routes need from outside. Storage and the page are fetched only by the routes that use them. */
export interface Resources {
  /** The `Date.now()` at which work must stop, if the caller is to get an answer. */
  endsAt: number;
  storage(): Promise<Storage>;
  page(): Promise<string>;
}

/** `parameter` is the value of the one variable in the route's path. */
export type Handler = (
  request: HttpRequest,
  parameter: string,
  resources: Resources,
) => HttpResponse | Promise<HttpResponse>;

/** Plain text, unless the headers give another type. */
export const ok = (body: HttpResponse["body"], headers: Record<string, string>): HttpResponse => ({
  status: 200,
  headers: { "Content-Type": "text/plain; charset=utf-8", ...headers },
  body,
});

export const json = (value: unknown, status = 200, headers: Record<string, string> = {}): HttpResponse => ({
  status,
  headers: { "Content-Type": "application/json", ...headers },
  body: `${JSON.stringify(value)}\n`,
});
