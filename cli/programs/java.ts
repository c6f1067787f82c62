// Java ties a class to its file's name, which a course system or a browser may have changed.
import { posix } from "node:path";
import { withoutComments } from "./comments.js";
import type { SourceFile } from "./languages.js";

const LANDMARK =
  /(?<isPublic>\bpublic\s+(?:(?:final|abstract|strictfp)\s+){0,3})?(?<!\.)\b(?:class|interface|enum|record)\s+(?<name>[\p{L}\p{N}_$]+)|\bvoid\s+main\s*\(|[{}]/gu;

/** The file's public class, and the classes that have `main`, such as "Outer$Inner". */
function classesIn(file: SourceFile): { publicClass?: string; withMain: string[] } {
  const found: ReturnType<typeof classesIn> = { withMain: [] };
  const blocks: (string | undefined)[] = [];
  let declared: string | undefined;
  for (const { 0: token, groups = {} } of withoutComments(file.text).matchAll(LANDMARK)) {
    if (token === "{") {
      blocks.push(declared);
      declared = undefined;
    } else if (token === "}") {
      blocks.pop();
    } else if (groups.name) {
      declared = groups.name;
      if (groups.isPublic && blocks.length === 0) found.publicClass ??= declared;
    } else {
      found.withMain.push(blocks.filter(Boolean).join("$"));
    }
  }
  return found;
}

/** Named for its public class, and in UTF-8 with no byte-order mark, as javac refuses anything else. */
export function javaFile(file: SourceFile): SourceFile {
  const { dir, name } = posix.parse(file.path);
  const path = posix.join(dir, `${classesIn(file).publicClass ?? name}.java`);
  return { path, text: file.text, bytes: Buffer.from(file.text) };
}

export function javaMainClass(file: SourceFile): string {
  const packageName = /\bpackage\s+([\p{L}\p{N}_$.]+)/u.exec(withoutComments(file.text))?.[1];
  const { withMain } = classesIn(file);
  const fileName = posix.parse(file.path).name;
  // A helper may have a main that tries it out. A judge starts the class that the file is named for, or Main.
  const likeliest = [fileName, "Main"].find((name) => withMain.includes(name)) ?? withMain.at(-1);
  // Where main stands in no class, Java names one for the file. No such name may pass for an option.
  const name = likeliest || fileName.replace(/^[-@]/, "_");
  return packageName ? `${packageName}.${name}` : name;
}
