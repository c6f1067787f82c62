import { InputError } from "../input/diagnostics.js";
import { quote } from "../input/text.js";
import { formats } from "../problems/formats.js";
import { asHttpError, HttpError } from "./errors.js";
import { getTests, postCheck, postExplain, postSolve, postValidate } from "./judging.js";
import { MAX_BODY_BYTES } from "./limits.js";
import { type Handler, type HttpRequest, type HttpResponse, json, type Resources } from "./message.js";
import { getPage } from "./page.js";
import { getFile, getUpload, postUpload, putFile } from "./storing.js";
import { tooLarge } from "./too-large.js";

/** Keyed as API Gateway writes routes. A test holds this, the template and the OpenAPI document together. */
export const ROUTES: Record<string, Handler> = {
  "GET /": getPage,
  "GET /health": () => json({ status: "ok" }),
  "GET /formats": () => json({ formats }),
  "GET /openapi.json": async () => json((await import("./openapi.js")).openApi()),
  "POST /solve": postSolve,
  "POST /validate": postValidate,
  "POST /explain": postExplain,
  "POST /check": postCheck,
  "POST /mark": async (...args) => (await import("./marking.js")).postMark(...args),
  "GET /tests/{format}": getTests,
  "PUT /files/{name+}": putFile,
  "GET /files/{name+}": getFile,
  "POST /uploads": postUpload,
  "GET /uploads/{id}": getUpload,
};

/** The value of the variable that ends a route's path ("" if it has none), or undefined if the path differs. */
export function matchPath(template: string, path: string): string | undefined {
  const [fixed, variable] = template.split("{");
  if (variable === undefined) return path === fixed ? "" : undefined;
  const rest = path.slice(fixed.length);
  return path.startsWith(fixed) && rest !== "" && (variable.endsWith("+}") || !rest.includes("/")) ? rest : undefined;
}

/** Answers a request. It throws only what is not the caller's fault. */
export async function route(request: HttpRequest, resources: Resources): Promise<HttpResponse> {
  try {
    return await dispatch(request, resources);
  } catch (error) {
    // No body within the limit holds too many numbers, so the library can only mean the answer.
    const isTooLarge = error instanceof InputError && error.code === "too-large";
    const known = isTooLarge ? tooLarge("answer", request) : asHttpError(error);
    if (!known) throw error;
    return known.toResponse();
  }
}

function dispatch(request: HttpRequest, resources: Resources): HttpResponse | Promise<HttpResponse> {
  const { method, path, body } = request;
  const allowed: string[] = [];
  for (const [key, handler] of Object.entries(ROUTES)) {
    const [routeMethod, template] = key.split(" ");
    const parameter = matchPath(template, path);
    if (parameter === undefined) continue;
    allowed.push(routeMethod);
    if (routeMethod !== (method === "HEAD" ? "GET" : method)) continue;
    if (body.length > MAX_BODY_BYTES) throw tooLarge("body", request);
    return handler(request, parameter, resources);
  }
  const Allow = allowed.join(", ");
  if (!Allow) throw new HttpError(404, "not-found", `there is no route ${quote(path)}; see /openapi.json`);
  // A browser's preflight must succeed. API Gateway adds the CORS headers.
  if (method === "OPTIONS") return { status: 204, headers: { Allow }, body: "" };
  return new HttpError(405, "method-not-allowed", `${quote(path)} takes ${Allow}`).toResponse({ Allow });
}
