// Runs `sam local COMMAND` so that it cannot reach AWS: dummy credentials, the local S3 server, and no calls home.
import { spawnSync } from "node:child_process";
import { inProject, LOOPBACK, runScript } from "../root.js";
import { samEnvironment } from "./sam-environment.js";

runScript(async () => {
  const [command, ...rest] = process.argv.slice(2);
  const args = [
    ...["local", command, "--template", inProject("template.yaml"), "--env-vars", inProject("infra/sam-env.json")],
    ...["--add-host", "host.docker.internal:host-gateway"],
    // npm start has port 3000.
    ...(command === "start-api" ? ["--host", LOOPBACK, "--port", "3001"] : []),
  ];
  const { status, error } = spawnSync("sam", [...args, ...rest], { env: samEnvironment(), stdio: "inherit" });
  if (error) throw new Error("cannot run sam; install the AWS SAM CLI, or use npm run invoke, which needs no Docker");
  return status ?? 1;
});
