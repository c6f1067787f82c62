import { text } from "node:stream/consumers";
import { HeadObjectCommand, ListObjectsV2Command } from "@aws-sdk/client-s3";
import { s3Bucket, s3Client } from "../../lib/bucket/s3.js";

/** A user's view of a bucket on a test's own server. */
export function userOf(endpoint, name) {
  const client = s3Client({ endpoint, timeout: 60_000 });
  const bucket = s3Bucket(client, name, new AbortController().signal);
  const get = async (key) => {
    const object = await bucket.open(key);
    return object && text(object.body);
  };
  return {
    client,
    get,
    open: bucket.open,
    etagOf: bucket.etagOf,
    remove: bucket.remove,
    async put(key, content) {
      const body = Buffer.from(content);
      return { etag: await bucket.write(key, [body], "application/octet-stream"), bytes: body.length };
    },
    metadataOf: async (Key) => (await client.send(new HeadObjectCommand({ Bucket: name, Key }))).Metadata,
    report: async (name) => JSON.parse((await get(`output/${name}.report.json`)) ?? "null"),
    async keys(Prefix) {
      const { Contents = [] } = await client.send(new ListObjectsV2Command({ Bucket: name, Prefix }));
      return Contents.map(({ Key }) => Key);
    },
  };
}
