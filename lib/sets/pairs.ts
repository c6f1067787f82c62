// Finds the test that each answer file is for.
import { groupBy } from "../input/group-by.js";
import { folded, type Named, type Role } from "./names.js";
import type { Entry } from "./set.js";

export type NamedFile = Named & { entry: Entry };

/** The answer files, by the stem of their test. Those that have no test are under undefined. */
export type AnswersByTest = Map<string | undefined, NamedFile[]>;

/** An answer that no input claims may be for a file that has no role. */
export function pairAnswers(files: readonly NamedFile[]): AnswersByTest {
  const amongInputs = testFinder(stemsOf(files, "input"));
  const amongUnknown = testFinder(stemsOf(files, undefined));
  const answers = files.filter(({ role }) => role === "answer");
  return groupBy(answers, ({ stem }) => amongInputs(stem) ?? amongUnknown(stem));
}

export const stemsOf = (files: readonly NamedFile[], role: Role | undefined): string[] =>
  files.filter((file) => file.role === role).map(({ stem }) => stem);

/** Given the stems of some tests, finds the one that an answer's stem matches best. */
function testFinder(tests: readonly string[]): (answer: string) => string | undefined {
  const exact = groupBy(tests, (stem) => stem);
  const anyCase = groupBy(tests, folded);
  // This pairs 001.ans with 001.dat.
  const anyEnding = groupBy(tests, (stem) => folded(stem).replace(/\.[a-z]+$/, ""));
  return (answer) => (exact.get(answer) ?? anyCase.get(folded(answer)) ?? anyEnding.get(folded(answer)))?.[0];
}
