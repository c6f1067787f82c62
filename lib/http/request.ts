// Takes files and parameters out of a request.

import Negotiator from "negotiator";
import { quote } from "../input/text.js";
import { type FormatName, formatNamed } from "../problems/formats.js";
import { badRequest } from "./errors.js";
import type { Field } from "./form.js";
import type { HttpRequest } from "./message.js";

const utf8 = new TextDecoder();

interface Sent {
  files: Uint8Array[];
  format?: FormatName;
  /** The files came as strings of a JSON object. */
  inJson?: boolean;
}

/** The files of these names, from a form or a JSON object. One file may also be the body, or have any name in a form. */
export async function filesOf(request: HttpRequest, ...names: string[]): Promise<Sent> {
  const { body, headers } = request;
  const type = headers["content-type"] ?? "";
  const wanted = names.map((name) => `"${name}"`).join(" and ");
  const bare = names.length === 1 ? "the file itself as the body (curl --data-binary @FILE), or " : "";
  const howToSend = `send ${bare}${wanted} in a JSON object or a multipart form`;

  const head = utf8.decode(body.subarray(0, 200));
  // curl gives a bare file this type too, so the body must tell.
  if (/x-www-form-urlencoded/i.test(type) && /^([\w.-]+=\S*\s*$|(input|output|file|format)=)/.test(head)) {
    throw badRequest(`a URL-encoded form is not taken; ${howToSend}`);
  }
  const isForm = /^multipart\/form-data\b/i.test(type);
  const fields = isForm ? await (await import("./form.js")).parseForm(body, type) : jsonFields(body, head);
  if (!fields && bare) return { files: [body], format: formatOf(request) };
  if (!fields) throw badRequest(howToSend);

  const named = (name: string): Field[] => fields.filter((field) => field.name === name);
  const only = (found: Field[], what: string): Uint8Array => {
    if (found.length === 1) return found[0].content;
    throw badRequest(found.length === 0 ? howToSend : `the form holds ${found.length} ${what}; send one`);
  };
  const files = names.map((name) =>
    bare && isForm ? only(loneFile(fields), "files") : only(named(name), `parts named "${name}"`),
  );

  const given = [request.query.get("format"), ...named("format").map(({ content }) => utf8.decode(content).trim())];
  const formats = [...new Set(given.flatMap((name) => (name ? [formatNamed(name).name] : [])))];
  if (formats.length > 1) throw badRequest(`the request names two formats, ${formats.join(" and ")}`);
  return { files, format: formats[0], inJson: !isForm };
}

/** What could be a form's one file: its files; failing those, a field named "input"; failing that, any field. */
function loneFile(fields: Field[]): Field[] {
  const parts = fields.filter(({ name, isFile }) => isFile || name !== "format");
  const likely = parts.filter(({ name, isFile }) => isFile || name === "input");
  return likely.length > 0 ? likely : parts;
}

/** The strings of a JSON object, or undefined if the body is not meant as one. */
function jsonFields(body: Uint8Array, head: string): Field[] | undefined {
  if (!/^\s*\{\s*["}]/.test(head)) return undefined;
  let members: object;
  try {
    members = JSON.parse(utf8.decode(body));
  } catch {
    if (!/^\s*\{\s*"\w+"\s*:/.test(head)) return undefined;
    throw badRequest("the body is not well-formed JSON; inside a string, write each line break as \\n");
  }
  return Object.entries(members).flatMap(([name, value]) => {
    if (typeof value === "string") return [{ name, content: Buffer.from(value), isFile: false }];
    if (name === "format" && value !== null) throw badRequest(`${quote(name)} must be a string`);
    return [];
  });
}

/** Whether the caller would rather have `wanted` than the route's usual type. */
export function prefers({ headers: { accept = "*/*" } }: HttpRequest, wanted: string, usual: string): boolean {
  // With its charset, a type also matches a caller who names one.
  const offered = [usual, wanted].map((type) => `${type}; charset=utf-8`);
  // Of two types that are named alike the library takes the first. Here `wanted` wins in either order.
  const orders = [accept, accept.split(",").reverse().join()];
  return orders.some((accept) => new Negotiator({ headers: { accept } }).mediaType(offered) === offered[1]);
}

export function formatOf({ query }: HttpRequest): FormatName | undefined {
  const name = query.get("format");
  return name ? formatNamed(name).name : undefined;
}

/** A switch in the query. A slip in its value must not pass for "off". */
export function isOn({ query }: HttpRequest, name: string): boolean {
  const value = query.get(name) ?? "false";
  if (value !== "true" && value !== "false") throw badRequest(`${name} must be true or false`);
  return value === "true";
}

export function numberOf({ query }: HttpRequest, name: string): number | undefined {
  const value = query.get(name);
  if (value !== null && !/^\d+$/.test(value)) throw badRequest(`${name} must be a whole number`);
  return value === null ? undefined : Number(value);
}
