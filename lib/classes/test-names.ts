// Finds the test that an output is named for.
import { groupBy } from "../input/group-by.js";
import { folded, readName } from "../sets/names.js";

/** What a browser or a file manager adds to a second copy, as in "1 (1).out" and "1 - Copy.out". */
const COPY_MARK = /(?: ?\(\d+\)| - copy| copy(?: \d+)?)(?=\.|$)/gi;

export const withoutCopyMark = (path: string): string => path.replace(COPY_MARK, "");

export const fileNameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

export function mayBeOutput(path: string): boolean {
  const { role } = readName(path);
  return role !== "input" && role !== "other" && !/\.csv$/i.test(path);
}

export class TestNames {
  /** The tests whose names end so. The test sample/1 stands under both "sample/1" and "1". */
  private readonly byEnding: Map<string, { test: string }[]>;
  /** The most parts that a test's name has. */
  private readonly depth: number;
  private readonly folders: Set<string>;

  /** `checkTime` is called for each name that is looked up, and may throw. */
  constructor(
    readonly all: readonly string[],
    private readonly checkTime: () => void,
  ) {
    this.depth = all.reduce((most, test) => Math.max(most, test.split("/").length), 1);
    this.folders = new Set(all.flatMap((test) => folded(test).split("/").slice(0, -1)));
    const endings = all.flatMap((test) => this.endingsOf(test).map((ending) => ({ test, ending })));
    this.byEnding = groupBy(endings, ({ ending }) => ending);
  }

  /** Whether the set has a folder of this name, as Kattis has "secret". */
  hasFolder(name: string): boolean {
    return this.folders.has(folded(name));
  }

  /** The test of an output that is named for it, as "1.out", "outputs/1.txt" and "1 (2).out" are for the test 1. */
  testOf(path: string): string | undefined {
    this.checkTime();
    if (!mayBeOutput(path)) return undefined;
    return this.testWithStem(readName(path).stem) ?? this.testWithStem(readName(withoutCopyMark(path)).stem);
  }

  /** The test whose name ends a file's name, and what stands before it: "ana_1.out" has the prefix "ana". */
  split(fileName: string): { prefix: string; test: string } | undefined {
    this.checkTime();
    if (!mayBeOutput(fileName)) return undefined;
    for (const { index, 0: gap } of fileName.matchAll(/^|[_ .-]+/g)) {
      const test = this.testOf(fileName.slice(index + gap.length));
      if (test !== undefined) return { prefix: fileName.slice(0, index), test };
    }
    return undefined;
  }

  /** Whether a file is one of the inputs that were handed out. */
  isInput(path: string): boolean {
    const { role, stem } = readName(path);
    return role === "input" && this.endingsOf(stem).some((ending) => this.byEnding.has(ending));
  }

  /** The folders above the file count only where tests share a name. */
  private testWithStem(stem: string): string | undefined {
    const ending = this.endingsOf(stem).find((one) => this.byEnding.has(one));
    const tests = this.byEnding.get(ending ?? "") ?? [];
    return tests.length === 1 ? tests[0].test : tests.find(({ test }) => folded(test) === ending)?.test;
  }

  /** The longest first. */
  private endingsOf(path: string): string[] {
    const parts = folded(path).split("/").slice(-this.depth);
    return parts.map((_, start) => parts.slice(start).join("/"));
  }
}
