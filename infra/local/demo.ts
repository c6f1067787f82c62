import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { printDiagnostic, printWarnings } from "../../cli/diagnostics.js";
import { print, safeLines } from "../../cli/terminal.js";
import { INPUT, reportKeyOf } from "../../lib/bucket/keys.js";
import type { Report } from "../../lib/bucket/report.js";
import { formats } from "../../lib/problems/formats.js";
import { BUCKET, runScript, userPath } from "../root.js";
import { getObject, putObject } from "./objects.js";
import { type Stack, startStack } from "./stack.js";

/** Sends one file through the bucket, and tells whether it was solved. */
async function show(stack: Stack, name: string, content: BodyInit): Promise<boolean> {
  const key = INPUT + basename(name);
  await putObject(stack.s3Url, key, content);
  await stack.idle();
  const stored = await getObject(stack.s3Url, reportKeyOf(key));
  if (stored === undefined) throw new Error(`no report came for ${name}`);

  const report: Report = JSON.parse(stored);
  const result = report.status === "rejected" ? "rejected" : `${report.output.key} (${report.format})`;
  print(safeLines(`== s3://${BUCKET}/${key} -> ${result}\n`));
  printWarnings(name, report);
  if (report.status === "rejected") printDiagnostic(name, "error", report.error);
  else if (report.files) print(safeLines(report.files.map((file) => `${file.name}: ${file.status}\n`).join("")));
  else print(safeLines((await getObject(stack.s3Url, report.output.key)) ?? ""));
  return report.status === "solved";
}

runScript(async () => {
  const given = process.argv.slice(2).map((name) => [name, readFileSync(userPath(name))] as const);
  const inputs = given.length > 0 ? given : formats.map(({ name, sample }) => [`${name}.in`, sample] as const);
  const stack = await startStack();
  try {
    let allSolved = true;
    for (const [name, content] of inputs) allSolved = (await show(stack, name, content)) && allSolved;
    return allSolved ? 0 : 1;
  } finally {
    await stack.close();
  }
});
