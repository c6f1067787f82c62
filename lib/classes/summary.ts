// A gradebook as a table. The page uses this too, so it must import nothing that needs Node.

import type { Cause, Diagnosis } from "../diagnosis/diagnosis.js";
import { csvText } from "../report/csv.js";
import type { Gradebook, StudentMarks } from "./gradebook.js";

export const LAYOUT_TITLES: Record<Gradebook["layout"], string> = {
  moodle: "a Moodle download",
  canvas: "a Canvas download",
  folders: "a folder or a zip for each student",
  flat: "one flat folder",
};

/** Such as "no-corners zero-for-free", or "no-rows or no-row-3". With no certain cause, the findings' codes. */
export function causeIds({ causes, alternatives, certain, findings }: Diagnosis): string {
  const hasCause = causes.length + alternatives.length > 0;
  if (!certain || !hasCause) return [...new Set(findings.map(({ code }) => code))].join(" ");
  const idsOf = (set: Cause[]): string => set.map(({ id }) => id).join(" ");
  const rivals = alternatives.slice(0, 4).map(idsOf).join(" or ");
  return causes.length > 0 && rivals ? `${idsOf(causes)} (${rivals})` : idsOf(causes) || rivals;
}

export function gradebookCsv({ tests, students }: Gradebook): string {
  const rows = students.map((student) => [
    csvText(student.name),
    student.passed,
    tests.length,
    ...student.results.map(({ verdict }) => verdict),
    causeIds(student),
  ]);
  return [["student", "passed", "tests", ...tests.map(csvText), "causes"], ...rows]
    .map((row) => `${row.join(",")}\n`)
    .join("");
}

/** The causes that are certain, the commonest first. */
export function commonestCauses({ students }: Gradebook): (Cause & { students: number })[] {
  const tally = new Map<string, Cause & { students: number }>();
  for (const cause of students.flatMap(({ causes, certain }) => (certain ? causes : [])))
    tally.set(cause.id, { ...cause, students: (tally.get(cause.id)?.students ?? 0) + 1 });
  return [...tally.values()].sort((a, b) => b.students - a.students);
}

/** Whether a student would pass every test if our rulings went the other way. */
export function failsOnlyOnRulings({ results, causes, alternatives, certain }: StudentMarks): boolean {
  const explained = [...causes, ...alternatives.flat()];
  const failed = results.filter(({ passed }) => !passed);
  if (!certain || explained.length === 0 || failed.length === 0) return false;
  const areAllAnswered = failed.every(({ verdict }) => verdict === "wrong-answer" || verdict === "presentation-error");
  return areAllAnswered && explained.every(({ ruling }) => ruling);
}
