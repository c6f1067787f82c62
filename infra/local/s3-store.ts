import { randomUUID } from "node:crypto";
import { mkdir, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Store } from "@20minutes/s3rver";

const FILES_OF_AN_OBJECT = ["object", "object.md5", "metadata.json"];

/**
 * s3rver writes an object in place, so a reader can see half of it and a broken upload destroys the old one.
 * This makes writes whole, as on S3: an object is written aside, then moved in while nobody is opening one.
 */
export function makeAtomic(store: Store, stagingFolder: string): void {
  const original: Store = Object.create(Object.getPrototypeOf(store), Object.getOwnPropertyDescriptors(store));
  const staging: Store = Object.create(original, { rootDirectory: { value: stagingFolder } });
  let last: Promise<unknown> = Promise.resolve();
  function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = last.then(work);
    last = result.catch(() => {});
    return result;
  }

  // Keys become paths, so these would leave the data folder.
  store.getResourcePath = (bucket, key, resource) => {
    if (`${bucket}/${key}`.split(/[/\\]/).includes("..")) throw new Error('the local S3 server takes no ".." in a key');
    return original.getResourcePath(bucket, key, resource);
  };

  store.putObject = async (object) => {
    const bucket = randomUUID();
    try {
      const targets = FILES_OF_AN_OBJECT.map((file) => store.getResourcePath(object.bucket, object.key, file));
      const stored = await staging.putObject({ ...object, bucket, key: "new" });
      await inTurn(async () => {
        await mkdir(dirname(targets[0]), { recursive: true });
        await Promise.all(
          FILES_OF_AN_OBJECT.map((file, i) => rename(staging.getResourcePath(bucket, "new", file), targets[i])),
        );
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
