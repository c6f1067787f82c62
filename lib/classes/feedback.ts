// What each student is told. The page uses this too, so it must import nothing that needs Node.
import { groupBy } from "../input/group-by.js";
import { escapeControls, listed } from "../input/text.js";
import { describeDepartures, describeDiagnosis, describeWrongCase } from "../report/report.js";
import { TITLES } from "../report/verdicts.js";
import type { Gradebook, StudentMarks, TestMark } from "./gradebook.js";

const MEANINGS: Record<TestMark["verdict"], string> = {
  ...TITLES,
  "presentation-error": "Right but for white space",
  missing: "Nothing to mark was found",
  ambiguous: "Not marked",
  unreadable: "Not marked",
  "not-text": "Not marked",
};
const MOST_NAMED = 12;

/**
 * A short text for a student: what was received, what failed, why, and a small input to try. If they are held, it has
 * the reason in place of a score.
 * @example
 * console.log(feedbackFor(gradebook.students[0]));
 */
export function feedbackFor(student: StudentMarks): string {
  const { name, held, received, passed, results, firstWrong, program } = student;
  const heading = [
    held
      ? `${name}: your teacher sets this grade, not the tests`
      : `${name}: ${passed} of ${results.length} tests passed`,
    ...(held ? [`  Reason: ${held}`] : []),
    ...(program ? [`  Program: ${program.file} (${program.language})`] : []),
    ...failuresOf(results.every(({ detail }) => detail === held) ? [] : results).map((line) => `  ${line}`),
    `  Received: ${listed(received, MOST_NAMED)}`,
  ];
  const wrongCase = firstWrong ? [describeWrongCase(firstWrong, `test ${firstWrong.test}`)] : [];
  const fault = program ? [program.report] : [...describeDiagnosis(student), ...wrongCase];
  const lines = heading.map((line) => `${escapeControls(line)}\n`).join("");
  // Where our rulings count, a departure has cost its test, and is told as a fault.
  const lost = new Set(results.flatMap(({ test, passed }) => (passed ? [] : test)));
  const departures = student.departures.filter(({ test = "" }) => passed > 0 && !lost.has(test));
  return [lines, ...fault, ...describeDepartures(departures)].filter(Boolean).join("\n");
}

/**
 * Each student's feedback, under the name by which the course system takes it back.
 * @example
 * for (const { name, text } of feedbackFiles(gradebook)) zip.addBuffer(Buffer.from(text), name);
 */
export const feedbackFiles = ({ students }: Gradebook): { name: string; text: string }[] =>
  students.map((student) => ({ name: student.feedbackName, text: feedbackFor(student) }));

/** A line for the lost tests of each kind. */
export function failuresOf(results: readonly TestMark[]): string[] {
  const lost = results.filter(({ passed }) => !passed);
  const meaningOf = ({ verdict, hasRightAnswers }: TestMark): string =>
    verdict === "wrong-answer" && hasRightAnswers ? "Right answers, but with other text" : MEANINGS[verdict];
  return [...groupBy(lost, meaningOf)].map(([meaning, own]) => {
    const names = own.map(({ test }) => test);
    const tests = own.length === results.length && own.length > 1 ? "every test" : listed(names, MOST_NAMED);
    return `${meaning}: ${tests}${own[0].detail ? ` (${own[0].detail})` : ""}`;
  });
}
