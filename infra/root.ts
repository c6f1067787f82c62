import { resolve } from "node:path";
import { fileURLToPath } from "node:url";

/** A path in the checkout. This file and its bundles are all one folder deep. */
export const inProject = (path: string): string => fileURLToPath(new URL(`../${path}`, import.meta.url));

/** A path that the user typed. npm runs scripts in the project's root, not where it was called. */
export const userPath = (path: string): string => resolve(process.env.INIT_CWD ?? ".", path);

/** What any AWS code run from here gets in place of the user's settings. */
export const OFFLINE_AWS = {
  AWS_ACCESS_KEY_ID: "S3RVER",
  AWS_SECRET_ACCESS_KEY: "S3RVER",
  AWS_REGION: "us-east-1",
  AWS_DEFAULT_REGION: "us-east-1",
  AWS_EC2_METADATA_DISABLED: "true",
  AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: "true",
};

export const LOOPBACK = "127.0.0.1";
export const BUCKET = "bingo-judge";
/** infra/sam-env.json names it too. */
export const S3_PORT = 4568;

/** Lambda's name for this machine's processor. A container of the other kind would need emulation. */
export const ARCHITECTURE = process.arch === "arm64" ? "arm64" : "x86_64";

/** Runs a script's main function, and reports a failure in one line. */
export async function runScript(main: () => Promise<number>): Promise<void> {
  process.exitCode = await main().catch((error: Error) => {
    console.error(`error: ${error.message}`);
    return 3;
  });
}
