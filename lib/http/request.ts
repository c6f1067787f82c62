// Takes files and parameters out of a request.
import type { Source } from "../input/encoding.js";
import { decode } from "../input/text.js";
import { badRequest } from "./errors.js";
import type { HttpRequest } from "./message.js";

const isForm = ({ headers }: HttpRequest): boolean => /^multipart\/form-data\b/i.test(headers["content-type"] ?? "");

async function formOf({ body, headers }: HttpRequest): Promise<FormData> {
  const message = new Response(Buffer.from(body), { headers: { "content-type": headers["content-type"] ?? "" } });
  return message.formData().catch(() => {
    throw badRequest("the body is not a well-formed multipart form");
  });
}

const bytesOf = async (entry: FormDataEntryValue): Promise<Uint8Array> =>
  typeof entry === "string" ? Buffer.from(entry) : new Uint8Array(await entry.arrayBuffer());

/** The body, whatever its content type, or a form's one file. */
export async function fileOf(request: HttpRequest): Promise<Uint8Array> {
  if (!isForm(request)) return request.body;
  const entries = [...(await formOf(request)).values()];
  const files = entries.length === 1 ? entries : entries.filter((entry) => typeof entry !== "string");
  if (files.length !== 1) throw badRequest(`the form must hold one file, but it holds ${files.length}`);
  return bytesOf(files[0]);
}

export async function inputAndOutputOf(request: HttpRequest): Promise<[Source, Source]> {
  if (isForm(request)) {
    const form = await formOf(request);
    const [input, output] = [form.get("input"), form.get("output")];
    if (input !== null && output !== null) return [await bytesOf(input), await bytesOf(output)];
  } else {
    const { input, output } = parsedOrEmpty(decode(request.body));
    if (typeof input === "string" && typeof output === "string") return [input, output];
  }
  throw badRequest('send "input" and "output", as the strings of a JSON object or the files of a multipart form');
}

function parsedOrEmpty(text: string): Record<string, unknown> {
  try {
    return JSON.parse(text.replace(/^\ufeff/, "")) ?? {};
  } catch {
    return {};
  }
}

export const formatOf = ({ query }: HttpRequest): string | undefined => query.get("format") || undefined;

export function numberOf({ query }: HttpRequest, name: string): number | undefined {
  const value = query.get(name);
  if (value !== null && !/^\d+$/.test(value)) throw badRequest(`${name} must be a whole number`);
  return value === null ? undefined : Number(value);
}
