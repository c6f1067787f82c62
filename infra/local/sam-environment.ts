import { mkdirSync, writeFileSync } from "node:fs";
import { inProject, LOOPBACK, OFFLINE_AWS, S3_PORT } from "../root.js";

/** An environment in which the SAM CLI has dummy credentials and a loopback endpoint, and makes no calls home. */
export function samEnvironment(): NodeJS.ProcessEnv {
  // SAM has no switch for its update check, but skips it for a week after the time in this file.
  const settings = inProject("build/sam-settings");
  mkdirSync(settings, { recursive: true });
  writeFileSync(
    `${settings}/metadata.json`,
    JSON.stringify({ telemetryEnabled: false, lastVersionCheck: Date.now() / 1000 }),
  );
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("AWS_"))),
    ...OFFLINE_AWS,
    AWS_ENDPOINT_URL: `http://${LOOPBACK}:${S3_PORT}`,
    SAM_CLI_TELEMETRY: "0",
    __SAM_CLI_APP_DIR: settings,
  };
}
