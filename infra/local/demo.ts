import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import { printProblem, printWarnings } from "../../cli/problems.js";
import { print, safeLines } from "../../cli/terminal.js";
import { INPUT, outputKeyOf, reportKeyOf } from "../../lib/bucket/keys.js";
import type { Report } from "../../lib/bucket/report.js";
import { BUCKET, inProject, runScript, SAMPLES, userPath } from "../root.js";
import { getObject, putObject } from "./objects.js";
import { type Stack, startStack } from "./stack.js";

/** Sends one file through the bucket, and tells whether it was solved. */
async function show(stack: Stack, name: string, path: string): Promise<boolean> {
  const key = INPUT + basename(path);
  await putObject(stack.s3Url, key, await readFile(path));
  await stack.idle();
  const stored = await getObject(stack.s3Url, reportKeyOf(key));
  if (stored === undefined) throw new Error(`no report came for ${name}`);

  const report: Report = JSON.parse(stored);
  const result = report.status === "solved" ? `${outputKeyOf(key)} (${report.format})` : "rejected";
  print(safeLines(`== s3://${BUCKET}/${key} -> ${result}\n`));
  printWarnings(name, report);
  if (report.status === "rejected") printProblem(name, "error", report.error);
  else print(safeLines((await getObject(stack.s3Url, report.output.key)) ?? ""));
  return report.status === "solved";
}

runScript(async () => {
  const given = process.argv.slice(2);
  const stack = await startStack();
  try {
    let allSolved = true;
    for (const name of given.length > 0 ? given : SAMPLES) {
      allSolved = (await show(stack, name, given.length > 0 ? userPath(name) : inProject(name))) && allSolved;
    }
    return allSolved ? 0 : 1;
  } finally {
    await stack.close();
  }
});
