// Runs the signed examples of docs/api.md with real curl, through a gate that checks them with the SDK's signer.
import { createHash, createHmac } from "node:crypto";
import { readFileSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { SignatureV4 } from "@smithy/signature-v4";
import { afterAll, beforeAll, expect, test } from "vitest";
import { listen } from "../../infra/local/listen.js";
import { startStack } from "../../infra/local/stack.js";
import { inProject } from "../../infra/root.js";
import { example } from "../support/files.js";
import { awsEnvironment, run } from "../support/processes.js";

class Sha256 {
  constructor(secret) {
    this.hash = secret ? createHmac("sha256", secret) : createHash("sha256");
  }
  update = (data) => this.hash.update(data);
  digest = async () => this.hash.digest();
}

/** Signs again what the request says that it signed, as API Gateway does. */
async function isSignedRightly({ method, url, headers }, body) {
  const names = /SignedHeaders=([^,]+)/.exec(headers.authorization ?? "")?.[1].split(";") ?? [];
  const { pathname: path, searchParams } = new URL(url, "http://127.0.0.1");
  const credentials = {
    accessKeyId: "S3RVER",
    secretAccessKey: "S3RVER",
    sessionToken: headers["x-amz-security-token"],
  };
  const signer = new SignatureV4({
    service: "execute-api",
    region: "us-east-1",
    credentials,
    sha256: Sha256,
    applyChecksum: false,
  });
  const signingDate = headers["x-amz-date"]?.replace(/(....)(..)(..T..)(..)/, "$1-$2-$3:$4:");
  const signed = Object.fromEntries(names.map((name) => [name, headers[name] ?? ""]));
  const request = { method, path, query: Object.fromEntries(searchParams), headers: signed, body };
  return (await signer.sign(request, { signingDate })).headers.authorization === headers.authorization;
}

let stack;
let gate;
let seen;
beforeAll(async () => {
  stack = await startStack();
  gate = await listen(async (request, response) => {
    const body = await buffer(request);
    const { method, url, headers } = request;
    const answer = (await isSignedRightly(request, body))
      ? await fetch(stack.apiUrl + url, {
          method,
          headers: { accept: headers.accept },
          ...(body.length > 0 && { body }),
        })
      : new Response("", { status: 403 });
    seen.push(answer.status);
    response.end(await answer.text());
  }, 0);
});
afterAll(() => Promise.all([gate.close(), stack.close()]));

const EXAMPLES = [...readFileSync(inProject("docs/api.md"), "utf8").matchAll(/```sh\n(.*?)```/gs)]
  .map(([, block]) => block)
  .filter((block) => block.includes("signed "));

function bash(script, env = {}) {
  seen = [];
  return run(["bash", "-ec", script], {
    cwd: inProject(""),
    env: { ...awsEnvironment(stack.s3Url), URL: gate.url, ...env },
  });
}

test.each([{}, { AWS_SESSION_TOKEN: "a+token/==" }])("every signed example is accepted, with %j", async (env) => {
  const { status, stdout, stderr } = await bash(EXAMPLES.join(""), env);
  expect(status, stderr).toBe(0);
  expect(seen.map((code) => code < 300)).toEqual(
    EXAMPLES.join("")
      .match(/signed ["-]/g)
      .map(() => true),
  );
  expect(stdout).toContain(example("players.out"));
  expect(stdout).toContain('"verdict":"accepted"');
});

test("the gate refuses a form, whose body curl does not sign", async () => {
  await bash(`${/signed\(\).*?\n\}/s.exec(EXAMPLES[0])[0]}\nsigned -F file=@examples/players.in "$URL/solve"`);
  expect(seen).toEqual([403]);
});
