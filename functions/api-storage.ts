import { s3Links } from "../lib/bucket/links.js";
import type { Storage } from "../lib/http/message.js";
import { answerBy, bucketUntil, linkClient, maxBytes } from "./storage.js";

/** A timer may fire this much before the clock reaches its time. */
const EARLY_MS = 20;

export function apiStorage(endsAt: number): Storage {
  const name = process.env.BUCKET_NAME;
  if (!name) throw new Error("BUCKET_NAME is not set");
  const answer: Storage["answer"] = (key) =>
    answerBy(endsAt, name, key).catch((error) => {
      // Running out of time is no failure here, as the bucket's trigger answers the same object.
      if (Date.now() >= endsAt - EARLY_MS) return undefined;
      throw error;
    });
  return { bucket: bucketUntil(endsAt, name), links: s3Links(linkClient(), name, maxBytes), answer };
}
