// The routes that use the bucket. They always need IAM.

import { formatOfKey, INPUT, keyFault } from "../bucket/keys.js";
import { type Report, readReport } from "../bucket/report.js";
import { quote } from "../input/text.js";
import { findFormat } from "../problems/formats.js";
import { detectFormat } from "../solve/solver.js";
import type { LinkedReport, Upload } from "./bodies.js";
import { badRequest, HttpError } from "./errors.js";
import { type Handler, type HttpRequest, type HttpResponse, json, type Storage } from "./message.js";
import { filesOf, formatOf } from "./request.js";

/** The key of the input that a /files path names. */
function keyOfFile({ pathIsCertain, query }: HttpRequest, name: string): string {
  const key = INPUT + name;
  const fault = keyFault(key);
  if (fault) throw badRequest(fault);
  // A query here is the rest of a name that has been cut at its "?", unless it is a signature.
  const isCut = [...query.keys()].some((parameter) => !/^(x-amz-|format$)/i.test(parameter));
  if (isCut || !pathIsCertain) {
    throw badRequest('API Gateway cannot pass on this name whole; leave out any "?" or "%", or use the bucket');
  }
  return key;
}

const pending = (members: object, headers = {}): HttpResponse =>
  json({ ...members, status: "pending" }, 202, { "Retry-After": "1", ...headers });

export const putFile: Handler = async (request, name, resources) => {
  const key = keyOfFile(request, name);
  // The bucket's own trigger answers the file again, and it sees only the key.
  const whereToName = "name the format as the first folder, as in /files/patterns/a.in";
  if (formatOf(request)) throw badRequest(whereToName);
  const { files, format } = await filesOf(request, "input");
  const [file] = files;
  if (format && format !== (formatOfKey(key) ?? detectFormat(file))) throw badRequest(whereToName);

  const storage = await resources.storage();
  const etag = await storage.bucket.write(key, [file], "application/octet-stream");
  const report = await storage.answer(key);
  // A small zip can hold more work than fits a request. The trigger has far longer for it.
  if (!report) return pending({ name }, { Location: `/files/${name.split("/").map(encodeURIComponent).join("/")}` });
  if (!("input" in report) || report.input.etag !== etag) {
    throw new HttpError(409, "replaced", "the file was replaced or deleted before it could be answered");
  }
  if (report.status !== "rejected") return withLink(report, storage);
  throw new HttpError(422, report.error.code, report.error.message, { ...report.error, report });
};

export const getFile: Handler = async (request, name, resources) => {
  const key = keyOfFile(request, name);
  const storage = await resources.storage();
  const report = await readReport(storage.bucket, key);
  const etag = await storage.bucket.etagOf(key);
  if (etag === undefined) throw new HttpError(404, "not-found", `there is no input named ${quote(name)}`);
  return report?.input.etag === etag ? withLink(report, storage) : pending({ name });
};

/** An id is a random UUID, after the format's name if one was given. So the id alone tells the key. */
function keyOfUpload(id: string): string | undefined {
  const [, format, uuid] = /^(?:(.+)-)?([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})$/.exec(id) ?? [];
  if (!uuid || (format && findFormat(format)?.name !== format)) return undefined;
  return `${INPUT}${format ? `${format}/` : ""}uploads/${uuid}.in`;
}

export const postUpload: Handler = async (request, _, resources) => {
  const format = formatOf(request);
  const id = `${format ? `${format}-` : ""}${crypto.randomUUID()}`;
  const { links } = await resources.storage();
  const upload: Upload = { id, ...(await links.upload(keyOfUpload(id) as string)) };
  return json(upload, 201, { Location: `/uploads/${id}` });
};

export const getUpload: Handler = async (_, id, resources) => {
  const key = keyOfUpload(id);
  if (!key) throw new HttpError(404, "not-found", "this is not an id that POST /uploads gave");
  const storage = await resources.storage();
  const report = await readReport(storage.bucket, key);
  // The form can be posted again while it lasts, and then the report is for the earlier file.
  const current = report && ((await storage.bucket.etagOf(key)) ?? report.input.etag) === report.input.etag;
  return current ? withLink(report, storage) : pending({ id });
};

async function withLink(report: Report, { links }: Storage): Promise<HttpResponse> {
  const downloadUrl = report.status === "rejected" ? undefined : await links.download(report.output.key);
  return json({ ...report, downloadUrl } satisfies LinkedReport);
}
