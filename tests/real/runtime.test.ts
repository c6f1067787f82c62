// The built bundles on Node 24, under AWS's own runtime interface client, against a loopback Runtime API.
import { execFileSync, spawn } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { httpEvent, s3Event } from "../../infra/local/aws-events.js";
import { listen } from "../../infra/local/listen.js";
import { getObject, putObject } from "../../infra/local/objects.js";
import { startS3 } from "../../infra/local/s3-server.js";
import { functionNamed } from "../../infra/local/template.js";
import { inProject, OFFLINE_AWS } from "../../infra/root.js";
import { example, folderWith } from "../support/files.js";
import { stop } from "../support/processes.js";
import { tool } from "./tools.js";

let s3;
beforeAll(async () => {
  s3 = await startS3({ port: 0 });
  await putObject(s3.url, "input/traditional.in", example("traditional.in"));
});
afterAll(() => s3.close());

const sampleEvent = (name) => JSON.parse(readFileSync(inProject(`infra/events/${name}.json`), "utf8"));

/** Serves the events to one runtime in turn. Each answer is `{ response }` or `{ error }`. */
async function onLambda(name, events) {
  const spec = functionNamed(name);
  // A copy, so that the bundle can lean on nothing in the checkout.
  const task = folderWith();
  cpSync(dirname(spec.file), task, { recursive: true });

  const answers = [];
  let finish;
  const finished = new Promise((resolve) => {
    finish = resolve;
  });
  const api = await listen(async (request, response) => {
    if (request.method === "POST") {
      answers.push({ [request.url.split("/").at(-1)]: JSON.parse(await text(request)) });
      response.writeHead(202).end();
    } else if (answers.length === events.length) {
      finish();
    } else {
      response.writeHead(200, {
        "Content-Type": "application/json",
        "Lambda-Runtime-Aws-Request-Id": `request-${answers.length}`,
        "Lambda-Runtime-Deadline-Ms": Date.now() + spec.timeoutSeconds * 1000,
        "Lambda-Runtime-Invoked-Function-Arn": `arn:aws:lambda:us-east-1:123456789012:function:${name}`,
      });
      response.end(JSON.stringify(events[answers.length]));
    }
  }, 0);

  const env = {
    ...spec.environment,
    ...OFFLINE_AWS,
    AWS_ENDPOINT_URL_S3: s3.url,
    AWS_LAMBDA_RUNTIME_API: new URL(api.url).host,
    AWS_LAMBDA_FUNCTION_NAME: name,
    AWS_LAMBDA_FUNCTION_VERSION: "$LATEST",
    AWS_LAMBDA_FUNCTION_MEMORY_SIZE: `${spec.memoryMb}`,
    AWS_LAMBDA_LOG_GROUP_NAME: name,
    AWS_LAMBDA_LOG_STREAM_NAME: "test",
    LAMBDA_TASK_ROOT: task,
    _HANDLER: `index.${spec.handler}`,
  };
  const client = inProject(".tools/ric/node_modules/aws-lambda-ric/index.mjs");
  const runtime = spawn(tool("node"), [client, env._HANDLER], { cwd: task, env });
  const printed = Promise.all([text(runtime.stdout), text(runtime.stderr)]);
  onTestFinished(api.close);
  runtime.on("exit", finish);
  await finished;
  await stop(runtime);
  const logs = (await printed).join("");
  expect(answers.length, logs).toBe(events.length);
  return { answers, logs };
}

test("the runtime is the template's", () => {
  const major = /nodejs(\d+)\.x/.exec(readFileSync(inProject("template.yaml"), "utf8"))[1];
  expect(execFileSync(tool("node"), ["--version"], { encoding: "utf8" })).toMatch(`v${major}.`);
});

test("UploadFunction has written its output when it answers, and reports a failure as an error", async () => {
  const { answers, logs } = await onLambda("UploadFunction", [
    s3Event({ bucket: "absent", key: "input/a.in" }),
    sampleEvent("upload"),
  ]);
  expect(answers).toMatchObject([{ error: { errorType: "NoSuchBucket" } }, { response: null }]);
  expect(await getObject(s3.url, "output/traditional.out")).toBe(example("traditional.out"));
  // CloudWatch reads a metric only from a line that is JSON and nothing else.
  const lines = logs
    .split("\n")
    .filter((line) => line.startsWith("{"))
    .map((line) => JSON.parse(line));
  expect(lines).toContainEqual(expect.objectContaining({ message: "solved", function_request_id: "request-1" }));
  expect(lines).toContainEqual(expect.objectContaining({ Solved: 1, _aws: expect.anything() }));
});

test("ApiFunction solves, stores and serves the page", async () => {
  const page = httpEvent({ method: "GET", url: "/", headers: {}, body: Buffer.of() }, ["GET /"]);
  const { answers } = await onLambda("ApiFunction", [sampleEvent("solve"), sampleEvent("put-file"), page]);
  expect(answers.map(({ response }) => response.statusCode)).toEqual([200, 200, 200]);
  expect(answers[0].response.body).toBe(example("patterns.out"));
  expect(await getObject(s3.url, "output/week1/a.out")).toBe(example("players.out"));
});

test("BatchFunction answers its task", async () => {
  const { answers } = await onLambda("BatchFunction", [sampleEvent("batch")]);
  expect(answers[0].response.results).toEqual([
    { taskId: "sample-task", resultCode: "Succeeded", resultString: "solved" },
  ]);
});
