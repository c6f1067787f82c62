// Finds compilers and interpreters on this machine.
import { accessSync, constants, existsSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";
import spawn from "cross-spawn";
import { codeOf } from "../terminal.js";
import type { Language, Tool } from "./languages.js";
import { WINDOWS } from "./processes.js";

export function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

const REASONS: Record<string, string> = {
  ENOENT: "there is no such program; write ./NAME for one in this folder",
  EACCES: "it is not executable; compile it, or name its interpreter first",
};

export const cannotStart = (name: string, error: unknown): Error =>
  new Error(`cannot start ${name}: ${REASONS[codeOf(error) ?? ""] ?? (error as Error).message}`);

/** The shell would only exit with 126 or 127, as a program may too. */
export function requireStartable(name: string): void {
  const paths = name.includes("/") ? [name] : (process.env.PATH ?? "").split(delimiter).map((at) => join(at, name));
  if (!paths.some(isExecutable)) throw cannotStart(name, { code: paths.some(existsSync) ? "EACCES" : "ENOENT" });
}

/** A relative folder of the PATH is passed over, as it could lead into a student's files. */
export function onPath(name: string): string | undefined {
  if (isAbsolute(name)) return name;
  const folders = (process.env.PATH ?? "").split(delimiter).filter(isAbsolute);
  return folders.map((folder) => join(folder, WINDOWS ? `${name}.exe` : name)).find(isExecutable);
}

function pathOf({ names, locate }: Tool): string | undefined {
  const found = names.flatMap((name) => onPath(name) ?? []);
  if (!locate) return found[0];
  for (const path of found) {
    const { status, stdout } = spawn.sync(path, locate, { cwd: tmpdir(), encoding: "utf8" });
    if (status === 0) return stdout.trim();
  }
  return undefined;
}

/** The paths of a language's tools. Throws if one is missing. */
export function toolsFor({ name, tools }: Language): string[] {
  return tools.map((tool) => {
    const path = pathOf(tool);
    if (!path) throw new Error(`${name} needs ${tool.names[0]}, which is not on the PATH; install it`);
    return path;
  });
}
