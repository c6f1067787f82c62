type Bytes = Iterable<Uint8Array> | AsyncIterable<Uint8Array>;

export interface Stored {
  /** Without its quotes. */
  etag: string;
  bytes: number;
}

export interface OpenObject extends Stored {
  /** Throws if the transfer stalls or falls short. */
  body: AsyncIterable<Uint8Array>;
  /** Frees the connection. Call it whether or not the body was read. */
  close(): void;
}

/** All that the product needs of S3. Only a missing key gives undefined; every other failure throws. */
export interface Bucket {
  open(key: string): Promise<OpenObject | undefined>;
  etagOf(key: string): Promise<string | undefined>;
  /** The object appears whole or not at all. Gives its ETag. */
  write(key: string, body: Bytes, contentType: string, metadata?: Record<string, string>): Promise<string>;
  remove(key: string): Promise<void>;
}

/** Short-lived links that let a caller without credentials move one object. */
export interface Links {
  download(key: string): Promise<string>;
  upload(key: string): Promise<{ url: string; fields: Record<string, string> }>;
}
