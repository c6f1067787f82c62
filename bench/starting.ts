// Start-up times.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { LAMBDA_BUNDLE } from "../infra/build/bundling.js";
import { httpEvent } from "../infra/local/aws-events.js";
import { functionNamed } from "../infra/local/template.js";
import { inProject } from "../infra/root.js";
import { alternate, CLI, NODE, observe, probed, timeOf } from "./measure.js";
import type { Bench } from "./solving.js";

const S3_CLIENT_ALONE = `
  import { S3Client } from "@aws-sdk/client-s3";
  export { GetObjectCommand, PutObjectCommand } from "@aws-sdk/client-s3";
  export const client = new S3Client({});`;

export async function startUp({ table, folder, runs }: Bench): Promise<void> {
  const sample = inProject("examples/traditional.in");
  const commands = [
    [NODE, CLI, "solve", sample],
    [NODE, "-e", "0"],
  ];
  const [solve, bare] = await alternate(
    5 * runs,
    commands.map((command) => () => timeOf({ command })),
  );
  table.ratio("`solve` on a sample", solve, "`node -e 0`", bare, 1.5);

  const baseline = join(folder, "s3-client.mjs");
  await build({ ...LAMBDA_BUNDLE, stdin: { contents: S3_CLIENT_ALONE, resolveDir: inProject("") }, outfile: baseline });
  const api = functionNamed("ApiFunction");
  const request = httpEvent({ method: "POST", url: "/solve", headers: {}, body: readFileSync(sample) }, api.routes);
  const load =
    (...args: string[]) =>
    async (): Promise<number> => {
      const { exitCode, milliseconds } = await observe(probed("bundle", ...args), false, api.environment);
      if (exitCode !== 0) throw new Error(`${args[0]} failed`);
      return milliseconds;
    };
  const loads = [load(baseline), load(functionNamed("UploadFunction").file), load(api.file, JSON.stringify(request))];
  const [client, upload, answer] = await alternate(5 * runs, loads);
  table.ratio("Loading UploadFunction", upload, "S3 client", client, 1.2);
  table.ratio("Loading ApiFunction and answering", answer, "S3 client", client, 0.6);
}
