import { GetObjectCommand, type S3Client } from "@aws-sdk/client-s3";
import { createPresignedPost } from "@aws-sdk/s3-presigned-post";
import { getSignedUrl } from "@aws-sdk/s3-request-presigner";
import type { Links } from "./bucket.js";

/** How long a link lasts. */
const SECONDS = 900;

export function s3Links(client: S3Client, Bucket: string, maxBytes: number): Links {
  return {
    download: (Key) => getSignedUrl(client, new GetObjectCommand({ Bucket, Key }), { expiresIn: SECONDS }),
    // Only a POST, not a presigned PUT, can bound the size.
    upload: (Key) =>
      createPresignedPost(client, {
        Bucket,
        Key,
        Expires: SECONDS,
        Conditions: [["content-length-range", 0, maxBytes]],
      }),
  };
}
