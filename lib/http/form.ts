import { Busboy } from "@fastify/busboy";
import { badRequest } from "./errors.js";

/** A named part of a form or a JSON object. */
export interface Field {
  name: string;
  content: Uint8Array;
  isFile: boolean;
}

/** Node's own parser differs between releases, and Node 20's refuses what PowerShell and .NET send. */
export function parseForm(body: Uint8Array, contentType: string): Promise<Field[]> {
  return new Promise<Field[]>((resolve, reject) => {
    const fields: Field[] = [];
    // Every part is read as a file, so that its bytes are not decoded.
    const parser = Busboy({ headers: { "content-type": contentType }, isPartAFile: () => true });
    parser.on("file", (name, stream, fileName) => {
      const chunks: Buffer[] = [];
      stream.on("data", (chunk) => chunks.push(chunk)).on("error", reject);
      stream.on("end", () => fields.push({ name, content: Buffer.concat(chunks), isFile: fileName !== undefined }));
    });
    parser.on("error", reject).on("finish", () => resolve(fields));
    parser.end(body);
  }).catch(() => {
    throw badRequest("the body is not a well-formed multipart form");
  });
}
