// Which of a student's files are outputs, and for which tests.
import { decodeFile } from "../input/encoding.js";
import { groupBy } from "../input/group-by.js";
import { firstBytes } from "../input/source.js";
import { quote } from "../input/text.js";
import { folded, readName } from "../sets/names.js";
import { holdsInput } from "../sets/set.js";
import type { SolvedTest } from "../sets/solved-set.js";
import type { Homework } from "./layout.js";
import type { HandedFile } from "./students.js";
import { fileNameOf, mayBeOutput, type TestNames } from "./test-names.js";

const PROGRAM = /\.(c|cc|cpp|cxx|java|py|ipynb|[cm]?js|ts|go|rs|cs|kt|rb|r)(\.txt)?$/i;
const NAMED_AS_OUTPUT = / (out|output|answer|result)s? /;
/** So much of a stray file is searched for an answer. */
const MOST_BYTES = 2 ** 20;

export const isProgramName = (path: string): boolean => PROGRAM.test(path);

/** With only one test, a file needs no test's name. */
export function outputsFor(tests: TestNames, advice: { programs: string }): Homework {
  const hasOneTest = tests.all.length === 1;
  return {
    tests,
    wanted: `outputs that are named for the tests, such as ${quote(`${tests.all[0]}.out`, 80)} (${advice.programs})`,
    isWork: (path) =>
      hasOneTest ? mayBeOutput(path) : tests.split(fileNameOf(path)) !== undefined || tests.testOf(path) !== undefined,
    ownerOfLoose(fileName) {
      const prefix = tests.split(fileName)?.prefix;
      if (prefix || !hasOneTest) return prefix;
      return mayBeOutput(fileName) ? readName(fileName).stem || fileName : undefined;
    },
  };
}

/** A file that has a test's own name comes before one that only ends with it, as ana_1.out does. */
export function outputsByTest(files: readonly HandedFile[], tests: TestNames): Map<string, HandedFile[]> {
  const named = (file: HandedFile) => tests.testOf(file.path) ?? tests.testOf(file.firstPath);
  const prefixed = ({ firstPath, entry }: HandedFile) =>
    (tests.split(fileNameOf(firstPath)) ?? tests.split(fileNameOf(entry.name)))?.test;
  const byName = groupBy(files, (file) => named(file) ?? "");
  const outputs = new Map([...groupBy(byName.get("") ?? [], (file) => prefixed(file) ?? ""), ...byName]);
  outputs.delete("");
  if (outputs.size > 0 || tests.all.length > 1) return outputs;
  return new Map([[tests.all[0], files.filter(({ path }) => mayBeOutput(path))]]);
}

/** With a space before and after each word. */
const wordsOf = (path: string): string => ` ${folded(fileNameOf(path)).replace(/[^\p{L}\p{N}]+/gu, " ")} `;

/**
 * Says so if a file that was not marked could be the output for a lost test. In place of a wrong output, it must have
 * the test's name among its words. In place of an absent one, it may also be called an output, or hold its first line.
 */
export function whyStrayCounts(
  { entry, path }: HandedFile,
  { wrong, absent }: Record<"wrong" | "absent", readonly SolvedTest[]>,
): string | undefined {
  if (isProgramName(path)) return undefined;
  const { role } = readName(path);
  const words = wordsOf(path);
  const named = [...absent, ...(role === "other" ? [] : wrong)].find(({ name }) => words.includes(wordsOf(name)));
  if (!named && absent.length === 0) return undefined;
  try {
    if (entry.barred) throw new Error(entry.barred);
    const head = firstBytes(entry.content, MOST_BYTES);
    if (role === "input" && holdsInput(head)) return undefined;
    // Online text has tags in place of line breaks.
    const lines = new Set(Array.from(decodeFile(head).split(/\n|<[^<>]*>/), (line) => line.trim()));
    const test = named ?? absent.find(({ solved }) => lines.has(solved.right.split("\n", 1)[0]));
    const isCalledOutput = role === "answer" || NAMED_AS_OUTPUT.test(words);
    return test || isCalledOutput ? `${path} may be the output for test ${(test ?? absent[0]).name}` : undefined;
  } catch (error) {
    return `${path} cannot be read: ${(error as Error).message}`;
  }
}
