// The stack's settings in their own words. tests/real holds the template after the SAM transform, which needs Python.
import { readFileSync } from "node:fs";
import { subset } from "semver";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { inProject } from "../../infra/root.js";

const read = (path) => readFileSync(inProject(path), "utf8");
const { Resources, Parameters, Outputs } = parse(read("template.yaml"), { logLevel: "error" });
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

test("the package has one version of the S3 client", () => {
  const paths = Object.keys(JSON.parse(read("package-lock.json")).packages);
  expect(paths.filter((path) => path.endsWith("@aws-sdk/client-s3"))).toHaveLength(1);
});

test("the manual lists every parameter and output", () => {
  const page = read("docs/deploying.md");
  for (const name of Object.keys({ ...Parameters, ...Outputs })) expect(page).toContain(`\`${name}\``);
});

test("engines admits no Node version that a package, or the bundles' own use of Node, rules out", () => {
  const { "": own, ...packages } = JSON.parse(read("package-lock.json")).packages;
  const needed = Object.entries(packages).filter(([, { optional, engines }]) => !optional && engines?.node);
  expect(needed.filter(([, { engines }]) => !subset(own.engines.node, engines.node)).map(([path]) => path)).toEqual([]);
  // process.getBuiltinModule came with these, and zlib.crc32 just before.
  expect(subset(own.engines.node, "^20.16.0 || >=22.3.0")).toBe(true);
});

test("the bucket is private, encrypted and TLS-only", () => {
  const { PublicAccessBlockConfiguration, BucketEncryption } = Resources.Bucket.Properties;
  expect(Object.values(PublicAccessBlockConfiguration)).toEqual([true, true, true, true]);
  expect(JSON.stringify(BucketEncryption)).toContain("AES256");
  expect(Resources.BucketPolicy.Properties.PolicyDocument.Statement).toMatchObject([
    { Effect: "Deny", Condition: { Bool: { "aws:SecureTransport": "false" } } },
  ]);
});
