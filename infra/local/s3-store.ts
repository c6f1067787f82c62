import { randomUUID } from "node:crypto";
import { mkdir, rename, rm } from "node:fs/promises";
import { IncomingMessage } from "node:http";
import { dirname, join } from "node:path";
import { Readable } from "node:stream";
import type { Store } from "@20minutes/s3rver";
import { objectBytes } from "./s3-body.js";
import { keyRefusal } from "./s3-keys.js";

const FILES_OF_AN_OBJECT = ["object", "metadata.json", "object.md5"];

/**
 * s3rver writes an object in place, so a reader can see half of it and a broken upload destroys the old one.
 * This makes writes whole, as on S3: an object is written aside, then moved in while nobody is opening one.
 */
export function mendStore(store: Store, stagingFolder: string): void {
  const { putContent } = store;
  store.putContent = (path, content) => {
    // Given a buffer, s3rver would not wait for the write.
    const chunks = content instanceof IncomingMessage ? objectBytes(content) : (content as Readable | Buffer);
    return putContent(path, Readable.from(chunks, { objectMode: false }));
  };

  const original: Store = Object.create(Object.getPrototypeOf(store), Object.getOwnPropertyDescriptors(store));
  const staging: Store = Object.create(original, { rootDirectory: { value: stagingFolder } });
  let last: Promise<unknown> = Promise.resolve();
  function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = last.then(work);
    last = result.catch(() => {});
    return result;
  }

  // A form's key and a copy's source are not in the request's path, so they are first seen here.
  store.getResourcePath = (bucket, key, resource) => {
    const refusal = keyRefusal(`${bucket}/${key}`, false);
    if (refusal) throw refusal;
    return original.getResourcePath(bucket, key, resource);
  };

  store.putObject = async (object) => {
    const refusal = keyRefusal(object.key, true);
    if (refusal) throw refusal;
    const bucket = randomUUID();
    try {
      const targets = FILES_OF_AN_OBJECT.map((file) => store.getResourcePath(object.bucket, object.key, file));
      const stored = await staging.putObject({ ...object, bucket, key: "new" });
      await inTurn(async () => {
        await mkdir(dirname(targets[0]), { recursive: true });
        // s3rver works out a missing checksum, so a kill between these steps cannot leave new bytes an old ETag.
        await rm(targets[2], { force: true });
        for (const [i, file] of FILES_OF_AN_OBJECT.entries())
          await rename(staging.getResourcePath(bucket, "new", file), targets[i]);
      });
      return stored;
    } finally {
      await rm(join(stagingFolder, bucket), { recursive: true, force: true });
    }
  };

  store.copyObject = async (fromBucket, fromKey, bucket, key, metadata) => {
    const source = await store.getObject(fromBucket, fromKey);
    await store.putObject({ bucket, key, content: source?.content, metadata: metadata ?? source?.metadata ?? {} });
    return inTurn(() => store.getMetadata(bucket, key));
  };
  store.getObject = (...args) => inTurn(() => original.getObject.apply(store, args));
  store.deleteObject = (...args) => inTurn(() => original.deleteObject.apply(store, args));
}
