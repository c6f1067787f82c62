// A class's marks: how the marking went, the table, and one student's diagnosis.
import { failuresOf } from "../lib/classes/feedback.js";
import { commonestCauses, LAYOUT_TITLES, labelOf } from "../lib/classes/summary.js";
import type { Gradebook, StudentMarks } from "../lib/index.js";
import { capital, listed } from "../lib/input/text.js";
import { bringIntoView, counted, element, message, note } from "./dom.js";
import { marksTable } from "./marks-table.js";
import { departureNotes, reasons } from "./verdict.js";
import { wrongCase } from "./wrong-case.js";

const MOST_NAMED = 20;

const list = (title: string, items: string[]): Node[] =>
  items.length > 0
    ? [element("h3", "", title), element("ul", "", ...items.map((item) => element("li", "", item)))]
    : [];

const files = (title: string, names: string[]): Node[] =>
  names.length > 0 ? [note(`${title}: ${listed(names, MOST_NAMED)}`)] : [];

/** How the marking went. It is green only if there is nothing to look into. */
export function outcome({ students, tests, uncounted, layout, warnings, rejected }: Gradebook, file: string): Node[] {
  const size = `${counted(students.length, "student")} on ${counted(tests.length, "test")}`;
  const open = uncounted.length > 0 ? ` Not counted: ${counted(uncounted.length, "test")} with only open cases.` : "";
  const summary = `${file} was read as ${LAYOUT_TITLES[layout]}: ${size}.${open}`;
  const unusable = rejected.map(({ name, reason }) => `${name} (${reason})`);
  const doubts = unusable.length > 0 ? [...warnings, `these tests cannot be used: ${listed(unusable, 5)}`] : warnings;
  const held = students.flatMap((student) => (student.held ? `${labelOf(student)}: ${student.held}` : []));
  const heading = held.length > 0 ? `${held.length} held for you to grade.` : "Marked.";
  return [
    message(held.length + doubts.length > 0 ? "warn" : "good", heading, summary),
    ...doubts.map((doubt) => message("warn", "Warning.", `${capital(doubt)}.`)),
    ...list("Held, with no score", held),
  ];
}

export function drawGradebook(book: Gradebook): Node[] {
  const student = element("div", { className: "stack student", tabIndex: -1, role: "group", ariaLabel: "Student" });
  function show(picked: StudentMarks): void {
    student.replaceChildren(...drawStudent(picked));
    student.focus({ preventScroll: true });
    bringIntoView(student);
  }
  const commonest = commonestCauses(book).map(
    ({ id, advice, students }) => `${id}, ${counted(students, "student")}: ${advice}`,
  );
  return [
    ...list("Commonest mistakes", commonest.slice(0, 5)),
    ...marksTable(book, show),
    student,
    ...files("Files that were not marked", book.unmatched),
  ];
}

function drawStudent(student: StudentMarks): Node[] {
  const { held, received, passed, results, firstWrong } = student;
  const score = held ? `held (${held})` : `${passed} of ${counted(results.length, "test")} passed`;
  return [
    element("h3", "", `${labelOf(student)}: ${score}`),
    ...failuresOf(results).map((line) => element("p", "", line)),
    ...reasons(student),
    ...(firstWrong ? wrongCase(`case ${firstWrong.case} of ${firstWrong.test}`, firstWrong) : []),
    ...departureNotes(student.departures),
    ...(held ? files("Received", received) : []),
  ];
}
