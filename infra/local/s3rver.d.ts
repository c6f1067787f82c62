// The parts of the package that the local stack uses. It ships no types.
declare module "@20minutes/s3rver" {
  import type { RequestListener, ServerResponse } from "node:http";
  import type { S3Event } from "aws-lambda";

  interface StoredObject {
    bucket: string;
    key: string;
    content: unknown;
    metadata: object;
  }

  export interface Store {
    rootDirectory: string;
    getResourcePath(bucket: string, key: string | undefined, resource: string): string;
    getMetadata(bucket: string, key: string): Promise<object>;
    getObject(bucket: string, key: string, range?: object): Promise<StoredObject | null>;
    listObjects(bucket: string, options: object): Promise<{ objects: { key: string; metadata: { etag: string } }[] }>;
    putContent(path: string, content: unknown): Promise<[size: number, md5: string]>;
    putObject(object: StoredObject): Promise<{ size: number; md5: string }>;
    copyObject(fromBucket: string, fromKey: string, bucket: string, key: string, metadata?: object): Promise<object>;
    deleteObject(bucket: string, key: string): Promise<void>;
  }

  export default class S3rver {
    constructor(options: object);
    store: Store;
    middleware: ((context: { res: ServerResponse }, next: () => Promise<void>) => Promise<void>)[];
    configureBuckets(): Promise<unknown>;
    callback(): RequestListener;
    on(name: "event", listener: (event: S3Event) => void): void;
  }
}
