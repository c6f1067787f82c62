// What each student is told. The page uses this too, so it must import nothing that needs Node.
import { groupBy } from "../input/group-by.js";
import { escapeControls, listed } from "../input/text.js";
import { describeDiagnosis, describeWrongCase } from "../report/report.js";
import type { Gradebook, StudentMarks, TestMark } from "./gradebook.js";

const MEANINGS: Record<TestMark["verdict"], string> = {
  accepted: "Passed",
  "wrong-answer": "Wrong answer",
  "presentation-error": "Right but for white space",
  missing: "Nothing to mark was found",
  ambiguous: "Not marked, as it is not clear which file is meant",
  unreadable: "The file could not be read",
  "not-text": "The file is not text",
  "output-limit": "The output is far too long",
  "memory-limit": "The program takes too much memory",
  "cannot-tell": "It cannot be told whether this is right",
  "compile-error": "The program does not compile",
  "runtime-error": "The program crashes",
  "time-limit": "The program takes too long",
};
const MOST_NAMED = 12;

/** A short text for a student: what was received, what failed, why, and a small input to try. */
export function feedbackFor(student: StudentMarks): string {
  const { name, displayName = name, received = [], passed, results, firstWrong, program } = student;
  const heading = lines([
    `${displayName}: ${passed} of ${results.length} tests passed`,
    ...(program ? [`  Program: ${program.file} (${program.language})`] : failuresOf(results)),
    ...(received.length > 0 ? [`  Received: ${listed(received, MOST_NAMED)}`] : []),
  ]);
  if (program) return `${heading}\n${program.report}`;
  const wrongCase = firstWrong ? [describeWrongCase(firstWrong, `test ${firstWrong.test}`)] : [];
  return [heading, ...describeDiagnosis(student), ...wrongCase].join("\n");
}

/** Each student's feedback, under the name by which the course system takes it back. */
export const feedbackFiles = ({ students }: Gradebook): { name: string; text: string }[] =>
  students.map((student) => ({ name: student.feedbackName, text: feedbackFor(student) }));

const lines = (texts: string[]): string => texts.map((text) => `${escapeControls(text)}\n`).join("");

function failuresOf(results: TestMark[]): string[] {
  const failed = results.filter(({ verdict, passed }) => verdict !== "accepted" && !passed);
  return [...groupBy(failed, ({ verdict }) => verdict).values()].map((own) => {
    const [{ verdict, detail }] = own;
    const tests = own.map(({ test }) => test);
    return `  ${MEANINGS[verdict]}: ${listed(tests, MOST_NAMED)}${detail ? ` (${detail})` : ""}`;
  });
}
