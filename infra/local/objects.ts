// The embedded S3 server asks for no signature, so plain HTTP will do.
import { BUCKET } from "../root.js";
import { CONTROL } from "./s3-server.js";

/** Gives the answer's text, or undefined for a missing key. */
async function send(s3Url: string, key: string, method: string, body?: BodyInit): Promise<string | undefined> {
  const path = key.split("/").map(encodeURIComponent).join("/");
  const response = await fetch(`${s3Url}/${BUCKET}/${path}`, { method, body });
  const text = await response.text();
  if (response.ok) return text;
  if (response.status === 404 && method === "GET") return undefined;
  throw new Error(`the local S3 server answered ${response.status} for ${key}`);
}

export const getObject = (s3Url: string, key: string): Promise<string | undefined> => send(s3Url, key, "GET");
export const putObject = (s3Url: string, key: string, body: BodyInit): Promise<unknown> =>
  send(s3Url, key, "PUT", body);

export async function addSamples(s3Url: string): Promise<void> {
  const response = await fetch(s3Url + CONTROL.samples, { method: "POST" }).catch(() => undefined);
  if (response?.status === 507) throw new Error("the disk that holds the local bucket is full");
  if (!response?.ok) throw new Error(`another program is using ${s3Url}; stop it, or restart npm start`);
}
