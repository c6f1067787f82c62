// The template's own words. tests/real holds it after the SAM transform, which needs Python.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { inProject } from "../../infra/root.js";

const { Resources, Parameters } = parse(readFileSync(inProject("template.yaml"), "utf8"), { logLevel: "error" });
const { Auth, DefinitionBody } = Resources.Api.Properties;

test("every route needs IAM unless a parameter opens it, and no parameter opens storage", () => {
  expect(Auth).toEqual({ EnableIamAuthorizer: true, DefaultAuthorizer: "AWS_IAM" });
  expect([Parameters.PublicApi.Default, Parameters.AllowedOrigins.Default]).toEqual(["false", ""]);
  for (const [path, item] of Object.entries(DefinitionBody.paths)) {
    expect(path).not.toMatch(/^\/(files|uploads)|default/);
    for (const [method, { security }] of Object.entries(item))
      expect(security).toEqual([method === "options" ? "HasOrigins" : "IsPublic", [], [{ AWS_IAM: [] }]]);
  }
  for (const { Properties } of Object.values(Resources.ApiFunction.Properties.Events))
    expect(Properties.Auth).toBeUndefined();
});

test("the bucket is private, encrypted and TLS-only", () => {
  const { PublicAccessBlockConfiguration, BucketEncryption } = Resources.Bucket.Properties;
  expect(Object.values(PublicAccessBlockConfiguration)).toEqual([true, true, true, true]);
  expect(JSON.stringify(BucketEncryption)).toContain("AES256");
  expect(Resources.BucketPolicy.Properties.PolicyDocument.Statement).toMatchObject([
    { Effect: "Deny", Condition: { Bool: { "aws:SecureTransport": "false" } } },
  ]);
});
