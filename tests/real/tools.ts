import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { inProject } from "../../infra/root.js";

const FOLDERS = [inProject(".tools/bin"), inProject(".tools/aws/bin"), ...process.env.PATH.split(delimiter)];

export const findTool = (name) => FOLDERS.map((folder) => join(folder, name)).find((path) => existsSync(path));

/** A missing program fails the test; it is never skipped. */
export function tool(name) {
  const path = findTool(name);
  if (!path) throw new Error(`${name} is not installed; run .ci/install-tools`);
  return path;
}
