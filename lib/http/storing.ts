// The routes that use the bucket. They always need IAM.

import { formatOfKey, INPUT, keyFault } from "../bucket/keys.js";
import { type Report, readReport } from "../bucket/report.js";
import { findFormat } from "../problems/formats.js";
import { detectFormat } from "../solve/solver.js";
import { badRequest, HttpError } from "./errors.js";
import { type Handler, json, type Storage } from "./message.js";
import { filesOf, formatOf } from "./request.js";

export const putFile: Handler = async (request, name, resources) => {
  const key = INPUT + name;
  const fault = keyFault(key);
  if (fault) throw badRequest(fault);
  // The bucket's own trigger answers the file again, and it sees only the key.
  const misplacedFormat = (): HttpError =>
    badRequest("name the format as the first folder, as in /files/patterns/a.in");
  if (formatOf(request)) throw misplacedFormat();
  // A query here is the rest of a name that has been cut at its "?", unless it is a signature.
  if (!request.pathIsCertain || [...request.query.keys()].some((name) => !/^(x-amz-|format$)/i.test(name))) {
    throw badRequest(
      'API Gateway cannot pass on this name whole; leave out any "?" or "%", or upload it to the bucket',
    );
  }

  const { files, format } = await filesOf(request, "input");
  const [file] = files;
  if (format && format !== (formatOfKey(key) ?? detectFormat(file))) throw misplacedFormat();
  const storage = await resources.storage();
  const { etag } = await storage.bucket.write(key, file, "application/octet-stream");
  const report = await storage.answer(key);
  if (!("input" in report) || report.input.etag !== etag) {
    throw new HttpError(409, "replaced", "the file was replaced or deleted before it could be answered");
  }
  if (report.status !== "rejected") return json(await withLink(report, storage));
  throw new HttpError(422, report.error.code, report.error.message, { members: { ...report.error, report } });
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
  const { links, maxBytes } = await resources.storage();
  return json({ id, ...(await links.upload(keyOfUpload(id) as string, maxBytes)) }, 201, {
    Location: `/uploads/${id}`,
  });
};

export const getUpload: Handler = async (_, id, resources) => {
  const key = keyOfUpload(id);
  if (!key) throw new HttpError(404, "not-found", "this is not an id that POST /uploads gave");
  const storage = await resources.storage();
  const report = await readReport(storage.bucket, key);
  // The form can be posted again while it lasts, and then the report is for the earlier file.
  const current = report && ((await storage.bucket.etagOf(key)) ?? report.input.etag) === report.input.etag;
  return current ? json(await withLink(report, storage)) : json({ id, status: "pending" }, 202, { "Retry-After": "1" });
};

async function withLink(report: Report, { links }: Storage): Promise<Report & { downloadUrl?: string }> {
  return report.status !== "rejected" ? { ...report, downloadUrl: await links.download(report.output.key) } : report;
}
