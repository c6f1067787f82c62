// Puts the right grade in the right row of a sheet, and leaves the grades that are there.
import { stringify } from "csv-stringify/sync";
import { UsageError } from "../input/diagnostics.js";
import { quote } from "../input/text.js";
import type { Gradebook, StudentMarks } from "./gradebook.js";
import type { LayoutName, Student } from "./layout.js";
import { numberOf, type Sheet, type SheetRow } from "./sheet.js";

export interface Grade {
  student: StudentMarks;
  row: SheetRow;
  /** Ours, as the sheet would write it. */
  grade: string;
  /** What becomes of the row's own. */
  action: "filled" | "same" | "kept" | "replaced" | "locked";
}

const SYSTEMS = { moodle: "Moodle", canvas: "Canvas" };

/** Throws unless the sheet is this class's. Holds those whom it has as a draft, or under another name. */
export function matchSheet({ system, rows }: Sheet, layout: LayoutName, students: Student[]): void {
  const owner = SYSTEMS[system];
  if (layout !== system)
    throw new UsageError(`the sheet is ${owner}'s, but the class's files lack ${owner}'s names, which hold the ids`);
  if (students.some(({ anonymous }) => anonymous))
    throw new UsageError("the class was downloaded for anonymous marking, and Canvas's sheet does not have its codes");

  const byId = new Map<string | null, SheetRow>(rows.map((row) => [row.id, row]));
  const pairs = students.flatMap((student) => {
    const row = byId.get(student.id);
    return row ? [{ student, row }] : [];
  });
  // A group's id stands where a student's would, and may be the same number.
  const groups = new Set(rows.flatMap(({ details = [] }) => details.map(lettersOf)));
  if (students.every(({ id, name }) => id === null || groups.has(lettersOf(name))))
    throw new UsageError("the class is group work, and a group's id is not that of a student in the sheet");
  if (pairs.length === 0)
    throw new UsageError("no student of the class has an id that is in the sheet; is it the sheet of this assignment?");

  const strangers = pairs.filter(({ student, row }) => !hasNameIn(row, student));
  if (strangers.length > pairs.length / 2) {
    const [{ student, row }] = strangers;
    throw new UsageError(
      `the id ${row.id} is ${quote(student.name)} in the class, but ${quote(row.name)} in the sheet; group work cannot be filled in, nor another assignment's sheet`,
    );
  }
  for (const { student, row } of pairs) if (row.isDraft) student.held = "the work is a draft, and was not submitted";
  for (const { student } of strangers) student.held = "the sheet has another name for this id";
}

/** A download drops a name's signs and changes its order. It may drop accents, or whole letters outside ASCII. */
function hasNameIn(row: SheetRow, { name, id }: Student): boolean {
  if (name === id) return true;
  const asciiOf = (text: string): string => text.normalize("NFC").replace(/\P{ASCII}/gu, "");
  return [row.name, asciiOf(row.name), row.identifier ?? ""].some((written) => {
    const words = written.split(/[^\p{L}\p{M}\p{N}]+/u).flatMap((word) => lettersOf(word) || []);
    const letters = lettersOf(name);
    const rest = words.sort((a, b) => b.length - a.length).reduce((left, word) => left.replace(word, ""), letters);
    // Either may have a middle name that the other lacks.
    return rest === "" || (words.length > 1 && words.every((word) => letters.includes(word)));
  });
}

const lettersOf = (text: string): string =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");

/** One for each student who has a row, and is not held. */
export function gradesFor({ rows }: Sheet, { students, tests }: Gradebook, regrade = false): Grade[] {
  const byId = new Map(students.map((student) => [student.id, student]));
  return rows.flatMap((row) => {
    const student = byId.get(row.id);
    if (!student || student.held) return [];
    const grade = gradeText(student.passed / tests.length, row.maximum);
    return [{ student, row, grade, action: actionOn(row, grade, regrade) }];
  });
}

/** The sheet's text, with the new grades in it. */
export function fillSheet({ table, form }: Sheet, grades: Grade[]): string {
  const fresh = grades.filter(({ action }) => action === "filled" || action === "replaced");
  const changed = new Map<object, string>(fresh.map(({ row, grade }) => [row.grade, grade]));
  const object = (cell: Record<string, unknown>) => ({ ...cell, value: changed.get(cell) ?? `${cell.value}` });
  return stringify(table, { ...form, cast: { object } });
}

function actionOn(row: SheetRow, grade: string, regrade: boolean): Grade["action"] {
  const own = row.grade.value.trim();
  if (own !== "" && numberOf(own) === numberOf(grade)) return "same";
  if (row.isLocked) return "locked";
  if (own === "") return "filled";
  return regrade ? "replaced" : "kept";
}

/** To two places, with the sheet's own decimal sign. It is never more than the maximum, which Moodle would skip. */
function gradeText(share: number, maximum: string): string {
  const full = numberOf(maximum);
  const grade = (share * full).toFixed(2);
  const text = Number(grade) > full ? `${full}` : grade;
  const sign = /[.,](?=\d*$)/.exec(maximum)?.[0] ?? ".";
  return text.replace(".", sign);
}
