import type { Context } from "aws-lambda";
import { s3Links } from "../lib/bucket/links.js";
import { s3Bucket } from "../lib/bucket/s3.js";
import type { Storage } from "../lib/http/message.js";
import { answerer, client, deadline, linkClient, maxBytes } from "./storage.js";

export function apiStorage(context: Context): Storage {
  const name = process.env.BUCKET_NAME;
  if (!name) throw new Error("BUCKET_NAME is not set");
  const signal = deadline(context);
  const answer = answerer(signal);
  const bucket = s3Bucket(client, name, signal);
  return { bucket, links: s3Links(linkClient(), name), maxBytes, answer: (key) => answer(name, key) };
}
