import { afterAll, beforeAll } from "vitest";
import { startS3 } from "../../infra/local/s3-server.js";
import { bucketScenarios } from "../support/scenarios.js";

let s3;
beforeAll(async () => {
  s3 = await startS3({ port: 0 });
});
afterAll(() => s3.close());

bucketScenarios(() => s3.url);
