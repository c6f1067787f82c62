import { BUCKET } from "../root.js";
import { unansweredInputs } from "./catch-up.js";
import { gateway } from "./gateway.js";
import { listen } from "./listen.js";
import { LocalFunction, type Log } from "./local-function.js";
import { type S3ServerOptions, startS3 } from "./s3-server.js";
import { readFunctions } from "./template.js";
import { Trigger } from "./trigger.js";

export interface StackOptions extends Pick<S3ServerOptions, "data"> {
  port?: number;
  s3Port?: number;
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
  const functions: LocalFunction[] = [];
  const trigger = new Trigger(functions, log);
  const specs = readFunctions();
  const s3 = await startS3({ port: s3Port, data, onCreated: (object) => trigger.notify(object) });
  const environment = { AWS_ENDPOINT_URL_S3: s3.url, POWERTOOLS_METRICS_DISABLED: "true" };
  functions.push(...specs.map((spec) => new LocalFunction(spec, environment, log)));

  try {
    const routed = functions.find(({ spec }) => spec.routes.length > 0);
    if (!routed) throw new Error("template.yaml has no function with routes");
    const api = await listen(gateway(routed, log), port);
    for (const key of await unansweredInputs(s3))
      trigger.notify({ bucket: BUCKET, key, eventName: "ObjectCreated:Put" });
    return {
      apiUrl: api.url,
      s3Url: s3.url,
      idle: () => trigger.idle(),
      async close() {
        await api.close();
        await trigger.idle();
        await Promise.all([s3.close(), ...functions.map((local) => local.close())]);
      },
    };
  } catch (error) {
    await s3.close();
    throw error;
  }
}
