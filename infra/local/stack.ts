import { BUCKET } from "../root.js";
import { unansweredInputs } from "./catch-up.js";
import { gateway } from "./gateway.js";
import { listen } from "./listen.js";
import { LocalFunction, type Log } from "./local-function.js";
import { startS3 } from "./s3-server.js";
import { functionNamed } from "./template.js";
import { Trigger } from "./trigger.js";

interface StackOptions {
  port?: number;
  s3Port?: number;
  data?: string;
  log?: Log;
}

export interface Stack {
  apiUrl: string;
  s3Url: string;
  /** Resolves when every upload so far has been answered. */
  idle(): Promise<void>;
  close(): Promise<void>;
}

/** template.yaml on loopback: the bucket, its trigger and the API, on free ports by default. */
export async function startStack({ port = 0, s3Port = 0, data, log = () => {} }: StackOptions = {}): Promise<Stack> {
  const specs = ["UploadFunction", "ApiFunction"].map(functionNamed);
  const s3 = await startS3({ port: s3Port, data, onCreated: (object) => trigger.notify(object) });
  const environment = { AWS_ENDPOINT_URL_S3: s3.url, POWERTOOLS_METRICS_DISABLED: "true" };
  const [upload, api] = specs.map((spec) => new LocalFunction(spec, environment, log));
  const trigger: Trigger = new Trigger(upload, log);
  try {
    const front = await listen(gateway(api, log), port);
    for (const key of await unansweredInputs(s3)) trigger.notify({ bucket: BUCKET, key });
    async function close(): Promise<void> {
      await front.close();
      await trigger.idle();
      await Promise.all([s3.close(), upload.close(), api.close()]);
    }
    return { apiUrl: front.url, s3Url: s3.url, idle: () => trigger.idle(), close };
  } catch (error) {
    await s3.close();
    throw error;
  }
}
