// Runs `sam local COMMAND` with all that it needs, and so that it cannot reach AWS.
import { once } from "node:events";
import { text } from "node:stream/consumers";
import spawn from "cross-spawn";
import { ARCHITECTURE, inProject, runScript, S3_PORT } from "../root.js";
import { bridgeIfNeeded } from "./bridge.js";
import { samEnvironment } from "./sam-environment.js";
import { withBucket } from "./script-bucket.js";

const SAMPLE_EVENTS: Record<string, string> = {
  UploadFunction: "upload",
  ApiFunction: "solve",
  BatchFunction: "batch",
};

/** Left to itself, `invoke` gives UploadFunction, or the function that is named, its sample event. */
function invokeDefaults(given: string[]): string[] {
  const named = given.find((arg) => Object.hasOwn(SAMPLE_EVENTS, arg));
  const hasEvent = given.some((arg) => /^(-e|--event|--no-event)/.test(arg));
  if (!named && given.length > 0 && !given[0].startsWith("-")) return [];
  const event = inProject(`infra/events/${SAMPLE_EVENTS[named ?? "UploadFunction"]}.json`);
  return [...(named ? [] : ["UploadFunction"]), ...(hasEvent ? [] : ["--event", event])];
}

/** sam exits 0 when the handler throws; only the result tells. */
const isThrown = (result: string): boolean => /^\s*\{\s*"error(Type|Message)"/m.test(result);

runScript(async () => {
  const [command, ...given] = process.argv.slice(2);
  // samconfig.toml has the other settings. The first option takes every word up to the next, so it must not come last.
  const architecture = `Architecture=${ARCHITECTURE}`;
  const settings = ["--parameter-overrides", architecture, "--config-file", inProject("samconfig.toml")];
  const args = ["local", command, ...settings, ...(command === "invoke" ? invokeDefaults(given) : []), ...given];

  return withBucket({ port: S3_PORT }, async () => {
    const closeBridge = await bridgeIfNeeded(S3_PORT);
    // On Windows the program is sam.cmd, which cross-spawn finds and Node does not.
    const sam = spawn("sam", args, { env: samEnvironment(), stdio: ["inherit", "pipe", "inherit"] });
    // A terminal sends Ctrl-C to sam too, which then removes its containers; the bucket must outlast that.
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => sam.kill("SIGINT"));
    sam.stdout?.pipe(process.stdout);
    const [result, [status]] = await Promise.all([text(sam.stdout as NodeJS.ReadableStream), once(sam, "close")])
      .catch(() => {
        throw new Error("cannot run sam; install the AWS SAM CLI, or use npm run invoke, which needs no Docker");
      })
      .finally(closeBridge);
    return command === "invoke" && isThrown(result) ? 1 : (status ?? 1);
  });
});
