// sam build and sam deploy with the real SAM CLI, wherever it is on PATH, as far as the request for a change set.
import { appendFileSync, cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { describe, expect, onTestFinished, test } from "vitest";
import { listen } from "../../infra/local/listen.js";
import { samEnvironment } from "../../infra/local/sam-environment.js";
import { inProject } from "../../infra/root.js";
import { folderWith } from "../support/files.js";
import { run } from "../support/processes.js";
import { unzip } from "../support/zips.js";
import { cleanCopy } from "./checkout.js";
import { findTool } from "./tools.js";

/** The stack in which --resolve-s3 looks for its bucket. */
const SAM_OWN_STACK = `<DescribeStacksResponse><DescribeStacksResult><Stacks><member>
  <Tags><member><Key>ManagedStackSource</Key><Value>AwsSamCli</Value></member></Tags>
  <Outputs><member><OutputKey>SourceBucket</OutputKey><OutputValue>artifacts</OutputValue></member></Outputs>
</member></Stacks></DescribeStacksResult></DescribeStacksResponse>`;
const refusal = (message) =>
  `<ErrorResponse><Error><Code>ValidationError</Code><Message>${message}</Message></Error></ErrorResponse>`;

/** Stands in for S3 and CloudFormation. It keeps the bundles and the change sets that it is sent, and makes no stack. */
async function startAccount() {
  const [bundles, buckets, changeSets] = [[], [], []];
  const server = await listen(async (request, response) => {
    const body = await buffer(request);
    if (request.method === "HEAD") return response.writeHead(404).end();
    if (request.method === "PUT") {
      if (request.url.endsWith(".template")) buckets.push(request.url.split("/")[1]);
      else bundles.push(await unzip(body));
      return response.end();
    }
    const { Action, StackName, ...rest } = Object.fromEntries(new URLSearchParams(`${body}`));
    if (StackName === "aws-sam-cli-managed-default") return response.end(SAM_OWN_STACK);
    if (Action === "CreateChangeSet") changeSets.push({ StackName, parameters: parametersOf(rest) });
    return response.writeHead(400).end(refusal(`Stack with id ${StackName} does not exist`));
  }, 0);
  onTestFinished(server.close);
  const env = { ...samEnvironment(), AWS_ENDPOINT_URL: server.url };
  return { bundles, buckets, changeSets, run: (cwd, line) => run(line.split(" "), { cwd, env }) };
}

const parametersOf = (query) =>
  Object.fromEntries(
    Object.keys(query)
      .filter((name) => name.endsWith(".ParameterValue"))
      .map((name) => [query[name.replace(/Value$/, "Key")], query[name]]),
  );

function installedCheckout() {
  const folder = cleanCopy();
  symlinkSync(inProject("node_modules"), join(folder, "node_modules"));
  // These take most of a build's time.
  for (const file of ["lib/fast/kernel.generated.ts", "lib/http/schemas.generated.ts"])
    cpSync(inProject(file), join(folder, file));
  return folder;
}

describe.skipIf(!findTool("sam"))("deploying", () => {
  test("npm run deploy reaches the stack that the settings file names, and no other", async () => {
    const [account, folder] = [await startAccount(), installedCheckout()];
    const [staging] = /(?<=```toml\n)[^`]+/.exec(readFileSync(inProject("docs/deploying.md"), "utf8"));
    const nameless = '[nameless.deploy.parameters]\nparameter_overrides = "PublicApi=true"\n';
    appendFileSync(join(folder, "samconfig.toml"), `\n${staging}\n${nameless}`);

    await account.run(folder, "npm run deploy");
    await account.run(folder, "node build/deploy.js --config-env staging --s3-bucket mine");
    await account.run(folder, "sam deploy --config-env staging");
    expect((await account.run(folder, "node build/deploy.js --config-env nameless")).stderr).toContain("--stack-name");
    expect(account.changeSets).toEqual([
      { StackName: "bingo-judge", parameters: { PublicApi: "false" } },
      ...Array(2).fill({ StackName: "bingo-judge-staging", parameters: { PublicApi: "true" } }),
    ]);
    expect(account.buckets).toEqual(["artifacts", "mine", "artifacts"]);
  });

  test("npm run deploy ships no type error", async () => {
    const [account, folder] = [await startAccount(), installedCheckout()];
    appendFileSync(join(folder, "functions/upload.ts"), 'export const count: number = "one";\n');
    expect((await account.run(folder, "npm run deploy")).stdout).toContain("TS2322");
    expect(account.bundles).toEqual([]);
  });

  test("sam build before npm ci fails, and says what to run", async () => {
    const { status, stdout, stderr } = await (await startAccount()).run(cleanCopy(), "sam build");
    expect(status).toBe(1);
    expect(stdout + stderr).toContain("Run npm ci");
  });

  test("sam build compiles the current source each time, and sam deploy ships that", async () => {
    const [account, folder] = [await startAccount(), installedCheckout()];
    const source = join(folder, "functions/telemetry.ts");
    const original = readFileSync(source, "utf8");
    for (const mark of ["FirstEdit", "SecondEdit"]) {
      writeFileSync(source, original.replace("BingoJudge", mark));
      const { status, stderr } = await account.run(folder, "sam build --cached --parallel");
      expect(status, stderr).toBe(0);
    }
    await account.run(folder, "sam deploy");
    await account.run(folder, "sam deploy --template .aws-sam/build/template.yaml --stack-name a --resolve-s3");
    expect(account.bundles).toHaveLength(6);
    for (const files of account.bundles) expect(Object.values(files).join().includes("SecondEdit")).toBe(true);

    writeFileSync(source, "not TypeScript at all");
    expect((await account.run(folder, "sam build")).status).toBe(1);
  });

  test("the installed package deploys, with or without sam build", async () => {
    const [account, folder] = [await startAccount(), folderWith()];
    const { files } = JSON.parse(readFileSync(inProject("package.json"), "utf8"));
    for (const name of [...files, "package.json"])
      cpSync(inProject(name), join(folder, "node_modules/bingo-judge", name), { recursive: true });
    const template = "--template node_modules/bingo-judge/template.yaml";
    const flags = "--stack-name bingo-judge --resolve-s3 --capabilities CAPABILITY_IAM";

    await account.run(folder, `sam deploy ${template} ${flags}`);
    expect((await account.run(folder, `sam build ${template}`)).status).toBe(0);
    await account.run(folder, `sam deploy ${flags}`);
    expect(account.changeSets).toHaveLength(2);
    expect(account.bundles).toHaveLength(6);
    for (const bundle of account.bundles) expect(Object.keys(bundle)).toContain("index.mjs");
  });
});
