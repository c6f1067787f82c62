import { isAbsolute } from "node:path";
import { escapePath, globSync } from "tinyglobby";

/** The files and folders that a pattern with * or ? names, as a Unix shell gives them; or else the pattern itself. */
export function expand(pattern: string): string[] {
  const slashed = process.platform === "win32" ? pattern.replaceAll("\\", "/") : pattern;
  const escaped = slashed.replace(/[^*?]+/g, (literal) => escapePath(literal));
  const found = globSync(escaped, {
    onlyFiles: false,
    expandDirectories: false,
    absolute: isAbsolute(pattern),
    caseSensitiveMatch: process.platform !== "win32",
  });
  return found.length > 0 ? found.map((path) => path.replace(/\/$/, "")).sort() : [pattern];
}
