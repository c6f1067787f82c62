// What `mark` tells the teacher on standard error.
import type { Gradebook, StudentMarks } from "../lib/classes/gradebook.js";
import type { Grade } from "../lib/classes/grades.js";
import type { Sheet } from "../lib/classes/sheet.js";
import { commonestCauses, LAYOUT_TITLES, labelOf } from "../lib/classes/summary.js";
import type { Cause } from "../lib/diagnosis/diagnosis.js";
import { plural, quote } from "../lib/input/text.js";
import { causeLines } from "./mark-result.js";
import type { Flags } from "./options.js";
import { isProgram } from "./programs/sources.js";

const MOST_UNMATCHED = 20;

const warning = (text: string): string => `bingo-judge: warning: ${text}`;

export function classSummary(book: Gradebook, flags: Flags): string[] {
  const { students, tests, uncounted, layout } = book;
  const held = students.filter((student) => student.held);
  const failing = students.filter((student) => !student.held && student.passed < tests.length);
  const unexplained = failing.filter(({ certain, causes }) => !certain || causes.length === 0);
  const causes = commonestCauses(book).map((cause): [number, Cause] => [cause.students, cause]);
  const openOnly = `${plural(uncounted.length, "test")} with only open cases`;
  const counts = `${students.length - failing.length - held.length} passed all, ${failing.length} passed some, ${held.length} held`;
  return [
    ...book.warnings.map(warning),
    ...book.rejected.map(({ name, reason }) => warning(`the test ${name} is left out: ${reason}`)),
    `The class was read as ${LAYOUT_TITLES[layout]}.`,
    ...(uncounted.length > 0 ? [`Not counted: ${openOnly}; --with-rulings counts them.`] : []),
    ...unmatchedLines(book, flags),
    `${plural(students.length, "student")}, ${plural(tests.length, "test")}: ${counts}`,
    ...causeLines(causes, unexplained.length),
    ...listing("Late", students.filter(({ late }) => late).map(labelOf)),
    ...heldLines(held, flags),
  ];
}

/** Beside a program, any other file is to be expected. */
function unmatchedLines({ unmatched }: Gradebook, { run, only }: Flags): string[] {
  if (only !== undefined) return [];
  const names = run ? unmatched.filter(isProgram) : unmatched;
  const why = run ? "is no student's; put it in a folder of their name" : "matches no test";
  const lines = names.slice(0, MOST_UNMATCHED).map((name) => `${name}: ${why}`);
  const more = names.length - lines.length;
  return more > 0 ? [...lines, `… and ${more} more; --json lists them all`] : lines;
}

function heldLines(held: StudentMarks[], { only }: Flags): string[] {
  if (held.length === 0) return [];
  const marks = held.flatMap(({ results }) => results);
  const hasSpacing = marks.some(({ verdict, passed }) => verdict === "presentation-error" && !passed);
  return [
    `Held, for you to grade${only === undefined ? "; --only ID or --only NAME shows one's report" : ""}:`,
    ...held.map((one) => `  ${labelOf(one)}: ${one.held}${one.passed > 0 ? ` (${one.passed} passed)` : ""}`),
    ...(hasSpacing ? ["With --lenient, other white space costs nothing."] : []),
  ];
}

export function sheetSummary(sheet: Sheet, book: Gradebook, grades: Grade[], { only }: Flags): string[] {
  const withAction = (wanted: Grade["action"]): Grade[] => grades.filter(({ action }) => action === wanted);
  const differences = (action: Grade["action"], heading: string): string[] =>
    withAction(action).length > 0 ? [heading, ...withAction(action).map(differenceLine)] : [];
  const inClass = new Map(book.students.map((student) => [student.id, student]));
  const inSheet = new Set<string | null>(sheet.rows.map(({ id }) => id));
  const absent = only === undefined ? sheet.rows.filter(({ id }) => !inClass.has(id)) : [];
  const unlisted = book.students.filter(({ id, held }) => !held && !inSheet.has(id));
  const withScore = (student: StudentMarks) => `${labelOf(student)}, ${student.passed} of ${book.tests.length}`;
  const held = sheet.rows.filter(({ id }) => inClass.get(id)?.held);
  const graded = held.flatMap((row) => (row.grade.value.trim() ? `${labelOf(row)}, ${row.grade.value}` : []));
  return [
    `The column ${quote(sheet.column, 80)} has ${plural(withAction("filled").length, "new grade")}.`,
    ...differences("replaced", "Replaced:"),
    ...differences("kept", "Kept as they were; --regrade replaces them:"),
    ...differences("locked", `Kept, as they are ${sheet.system === "moodle" ? "locked" : "excused"}:`),
    ...listing("Nothing was handed in", absent.map(labelOf)),
    ...listing("Not in the sheet", unlisted.map(withScore)),
    ...listing("Held, but with a grade that stays", graded),
    ...(held.length > graded.length ? ["Type the grades of those who are held into the filled sheet."] : []),
  ];
}

const differenceLine = ({ student, row, grade }: Grade): string =>
  `  ${labelOf(student)}: ${row.grade.value || "no grade"} in the sheet, ${grade} by the tests`;

/** How to send the sheet and the feedback zip back. */
export function uploadSummary({ layout, students }: Gradebook, flags: Flags): string[] {
  const hasZip = flags["feedback-zip"] !== undefined;
  if (layout !== "moodle" && layout !== "canvas") return [];
  // Canvas takes a file back only under the number of one that the student uploaded.
  const ignored = students.filter(({ id, feedbackName }) => id === null || !/feedback\.txt$/.test(feedbackName));
  const order = [
    "Upload the grading worksheet before the feedback zip, or Moodle takes no grade.",
    'For a second import, tick "Allow updating records that have been modified more recently in Moodle than in the spreadsheet".',
  ];
  return [
    ...(hasZip ? listing("The course system will ignore the feedback of", ignored.map(labelOf)) : []),
    ...(layout === "moodle" && (hasZip || flags.sheet !== undefined) ? order : []),
  ];
}

/** A name may hold a comma. */
const listing = (heading: string, names: string[]): string[] =>
  names.length > 0 ? [`${heading}: ${names.join("; ")}`] : [];
