// Runs `sam local COMMAND` so that it cannot reach AWS: dummy credentials, the local S3 server, and no calls home.
import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { inProject, LOOPBACK, OFFLINE_AWS, runScript } from "./root.js";

runScript(async () => {
  const [command, ...rest] = process.argv.slice(2);
  // SAM has no switch for its update check, but skips it for a week after the time in this file.
  const settings = inProject("build/sam-settings");
  mkdirSync(settings, { recursive: true });
  writeFileSync(
    `${settings}/metadata.json`,
    JSON.stringify({ telemetryEnabled: false, lastVersionCheck: Date.now() / 1000 }),
  );

  const env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("AWS_"))),
    ...OFFLINE_AWS,
    AWS_ENDPOINT_URL: `http://${LOOPBACK}:4568`,
    SAM_CLI_TELEMETRY: "0",
    __SAM_CLI_APP_DIR: settings,
  };
  const args = [
    ...["local", command, "--template", inProject("template.yaml"), "--env-vars", inProject("infra/sam-env.json")],
    ...["--add-host", "host.docker.internal:host-gateway"],
    // npm start has port 3000.
    ...(command === "start-api" ? ["--host", LOOPBACK, "--port", "3001"] : []),
  ];
  const { status, error } = spawnSync("sam", [...args, ...rest], { env, stdio: "inherit" });
  if (error) throw new Error("cannot run sam; install the AWS SAM CLI, or use npm run invoke, which needs no Docker");
  return status ?? 1;
});
