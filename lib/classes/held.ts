// The one rule for whose marks make a grade.
import type { Marking, TestMark } from "./gradebook.js";

/**
 * A grade can be defended if we are sure which work is the student's, it passes some test, and every lost mark is the
 * work's own fault. Otherwise this gives the reason, in words for both the teacher and the student.
 */
export function whyHeld({ doubt, results }: Pick<Marking, "doubt" | "results">): string | null {
  if (doubt) return doubt;
  const lost = results.filter(({ passed }) => !passed);
  const [reason] = lost.flatMap((mark) => whyNotAtFault(mark) ?? []);
  if (reason) return reason;
  return lost.length === results.length ? "no test is passed" : null;
}

function whyNotAtFault({ test, verdict, hasRightAnswers, detail }: TestMark): string | undefined {
  const rightBut = (flaw: string): string => `right answers, but ${flaw}, as in test ${test}`;
  switch (verdict) {
    case "wrong-answer":
      return hasRightAnswers ? rightBut("other text") : undefined;
    case "runtime-error":
      return hasRightAnswers ? rightBut("the program then fails") : undefined;
    case "presentation-error":
      return rightBut("other white space");
    case "time-limit":
    case "memory-limit":
    case "output-limit":
    case "missing":
      return undefined;
    case "compile-error":
      return "the program does not build";
    case "cannot-tell":
      return `test ${test} is undecided`;
    default:
      return detail ?? verdict;
  }
}
