// The embedded S3 server asks for no signature, so plain HTTP will do.
import { BUCKET } from "../root.js";
import { CONTROL } from "./s3-server.js";

const urlOf = (s3Url: string, key: string): string =>
  `${s3Url}/${BUCKET}/${key.split("/").map(encodeURIComponent).join("/")}`;

export async function putObject(
  s3Url: string,
  key: string,
  body: Blob | string | Uint8Array<ArrayBuffer>,
): Promise<void> {
  const response = await fetch(urlOf(s3Url, key), { method: "PUT", body });
  await response.arrayBuffer();
  if (!response.ok) throw new Error(`the local S3 server answered ${response.status} for ${key}`);
}

export async function addSamples(s3Url: string): Promise<void> {
  const response = await fetch(s3Url + CONTROL.samples, { method: "POST" }).catch(() => undefined);
  if (response?.status === 507) throw new Error("the disk that holds the local bucket is full");
  if (!response?.ok) throw new Error(`another program is using ${s3Url}; stop it, or restart npm start`);
}

export async function keysWrittenSince(s3Url: string, time: number): Promise<Set<string>> {
  const written: { key: string; at: number }[] = await (await fetch(s3Url + CONTROL.written)).json();
  return new Set(written.filter(({ at }) => at >= time).map(({ key }) => key));
}

export async function getObject(s3Url: string, key: string): Promise<string | undefined> {
  const response = await fetch(urlOf(s3Url, key));
  const text = await response.text();
  if (!response.ok && response.status !== 404)
    throw new Error(`the local S3 server answered ${response.status} for ${key}`);
  return response.ok ? text : undefined;
}
