// A gradebook as a table. The page uses this too, so it must import nothing that needs Node.

import type { Cause, Diagnosis } from "../diagnosis/diagnosis.js";
import { tallyCauses } from "../judge/tally.js";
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

/** Such as "Ana Diaz (12)". Under blind marking, only the id tells students apart. */
export const labelOf = ({ name, id }: Pick<StudentMarks, "name" | "id">): string => (id ? `${name} (${id})` : name);

/** An id is a number or a code of letters and digits. A spreadsheet may read it as a number, if that loses nothing. */
const csvId = (id: string | null): string => (/^[1-9]\d{0,14}$/.test(id ?? "") ? `${id}` : csvText(id ?? ""));

/**
 * A gradebook as CSV: a row for each student, with a column for each test.
 * @example
 * writeFileSync("marks.csv", gradebookCsv(await markClass(tests, download)));
 */
export function gradebookCsv({ tests, students }: Gradebook): string {
  const rows = students.map((student) => [
    csvText(student.name),
    student.passed,
    tests.length,
    ...student.results.map(({ verdict }) => verdict),
    causeIds(student),
    csvId(student.id),
    csvText(student.held ?? ""),
  ]);
  return [["student", "passed", "tests", ...tests.map(csvText), "causes", "id", "held"], ...rows]
    .map((row) => `${row.join(",")}\n`)
    .join("");
}

export const commonestCauses = ({ students }: Gradebook): (Cause & { students: number })[] =>
  tallyCauses(students).map(({ count, ...cause }) => ({ ...cause, students: count }));
