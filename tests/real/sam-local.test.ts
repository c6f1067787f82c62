// The commands of docs/local.md with the real SAM CLI, wherever it is on PATH. They use ports 3000, 3001 and 4568.
import { spawn } from "node:child_process";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { s3Event } from "../../infra/local/aws-events.js";
import { getObject } from "../../infra/local/objects.js";
import { samEnvironment } from "../../infra/local/sam-environment.js";
import { ARCHITECTURE, inProject } from "../../infra/root.js";
import { example, folderWith } from "../support/files.js";
import { run, stop } from "../support/processes.js";
import { startDockerStandIn } from "./docker-stand-in.js";
import { findTool } from "./tools.js";

describe.skipIf(!findTool("sam"))("sam local", () => {
  const [S3, API] = ["http://127.0.0.1:4568", "http://127.0.0.1:3001"];
  const INVOKE = ["sam", "local", "invoke", "UploadFunction", "--event", "infra/events/upload.json"];
  const script = (name, ...args) => [process.execPath, `build/${name}.js`, ...args];
  let docker;
  let options;
  beforeAll(async () => {
    docker = process.env.SAM_DOCKER_HOST ? { host: process.env.SAM_DOCKER_HOST } : await startDockerStandIn();
    const env = {
      ...samEnvironment(),
      DOCKER_HOST: docker.host,
      AWS_ACCESS_KEY_ID: "AKIAANYKEY",
      AWS_MAX_ATTEMPTS: "1",
    };
    options = { cwd: inProject(""), env };
  });
  afterAll(() => docker.close?.());

  async function serve([program, ...args], url) {
    const child = spawn(program, args, { ...options, stdio: "ignore" });
    onTestFinished(() => stop(child));
    const answers = () => fetch(`${url}/health`).then(({ ok }) => ok, String);
    await expect.poll(answers, { timeout: 100_000, interval: 300 }).toBe(true);
  }

  async function expectApiToStore() {
    const body = example("players.in");
    const report = await (await fetch(`${API}/files/week%201/a.in`, { method: "PUT", body })).json();
    expect(report).toMatchObject({ status: "solved", input: { key: "input/week 1/a.in" } });
    expect(await (await fetch(report.downloadUrl)).text()).toBe(example("players.out"));
  }

  test("with npm start -- --bridge auto running, the plain commands work with any key, on this machine's processor", async () => {
    await serve(script("start", "--bridge", "auto"), "http://127.0.0.1:3000");
    await expect.poll(() => getObject(S3, "input/traditional.in")).toBeDefined();
    expect(await getObject(S3, "output/traditional.out")).toBeUndefined();
    expect(await run(INVOKE, options)).toMatchObject({ status: 0, stdout: expect.stringMatching(/^null/) });
    expect(await getObject(S3, "output/traditional.out")).toBe(example("traditional.out"));
    if (docker.images) expect(docker.images.at(-1)).toContain(ARCHITECTURE);

    await serve(["sam", "local", "start-api"], API);
    await expectApiToStore();
    expect((await run(script("sam", "invoke"), options)).stderr).toContain(example("traditional.out"));
  });

  test("with no bridge, plain sam says what to run, and npm run sam:invoke opens one for its own time", async () => {
    await serve(script("start"), "http://127.0.0.1:3000");
    expect((await run(INVOKE, options)).stdout).toContain("run npm start -- --bridge auto");
    expect(await run(script("sam", "invoke"), options)).toMatchObject({ status: 0 });
    expect((await run(INVOKE, options)).stdout).toContain("run npm start -- --bridge auto");
  });

  test("npm run sam:invoke needs nothing else, shows the output file, and exits 1 for a throw", async () => {
    expect(await run(script("sam", "invoke"), options)).toMatchObject({
      status: 0,
      stderr: expect.stringContaining(`== output/traditional.out\n${example("traditional.out")}`),
    });
    const folder = folderWith({ event: JSON.stringify(s3Event({ bucket: "absent", key: "input/a.in" })) });
    expect(await run(script("sam", "invoke", "UploadFunction", "-e", join(folder, "event")), options)).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("NoSuchBucket"),
    });
  });

  test("npm run sam:start-api needs nothing else", async () => {
    await serve(script("sam", "start-api"), API);
    await expectApiToStore();
  });
});
