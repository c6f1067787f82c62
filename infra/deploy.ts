// Runs `sam deploy`. samconfig.toml holds the settings.
import spawn from "cross-spawn";

const given = process.argv.slice(2);
// SAM refuses --s3-bucket beside the settings' resolve_s3, where any other flag would beat its setting.
const ownBucket = given.some((arg) => arg.startsWith("--s3-bucket")) ? ["--no-resolve-s3"] : [];
const { status, error } = spawn.sync("sam", ["deploy", ...ownBucket, ...given], { stdio: "inherit" });
if (error) console.error("error: cannot run sam; install the AWS SAM CLI");
process.exitCode = status ?? 3;
