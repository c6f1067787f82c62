// A class's marks: how the marking went, the table, and one student's diagnosis.
import { commonestCauses, LAYOUT_TITLES } from "../lib/classes/summary.js";
import type { Gradebook, StudentMarks } from "../lib/index.js";
import { capital, listed } from "../lib/input/text.js";
import { bringIntoView, counted, element, message, note } from "./dom.js";
import { KEY, marksTable } from "./marks-table.js";
import { reasons } from "./verdict.js";
import { wrongCase } from "./wrong-case.js";

const MOST_LISTED = 20;

/** Whether an output was there, and was compared with the answer. */
const wasJudged = ({ verdict }: StudentMarks["results"][number]): boolean =>
  verdict === "accepted" || verdict === "wrong-answer" || verdict === "presentation-error";

function list(title: string, items: string[]): Node[] {
  if (items.length === 0) return [];
  const shown =
    items.length > MOST_LISTED ? [...items.slice(0, MOST_LISTED), `and ${items.length - MOST_LISTED} more`] : items;
  return [element("h3", "", title), element("ul", "", ...shown.map((item) => element("li", "", item)))];
}

/** Nothing of theirs was judged, or a file that they handed in for a test was not. */
function needsALook({ results }: StudentMarks): boolean {
  const handedIn = results.filter(({ verdict }) => verdict !== "missing");
  return handedIn.length === 0 || !handedIn.every(wasJudged);
}

/** How the marking went. It is green only if there is nothing to look into. */
export function outcome({ students, tests, layout, warnings, rejected }: Gradebook, file: string): Node[] {
  const size = `${counted(students.length, "student")} on ${counted(tests.length, "test")}`;
  const summary = `${file} was read as ${LAYOUT_TITLES[layout]}: ${size}.`;
  const doubts = [...warnings];
  const unusable = rejected.map(({ name, reason }) => `${name} (${reason})`);
  if (unusable.length > 0) doubts.push(`these tests cannot be used, and are left out: ${listed(unusable, 5)}`);
  const inDoubt = students.filter(needsALook).map(({ displayName }) => displayName);
  if (inDoubt.length > 0) doubts.push(`some or all of the work of ${listed(inDoubt, 5)} could not be judged`);

  const parts = doubts.map((doubt) => message("warn", "Warning.", `${capital(doubt)}.`));
  const isAnyJudged = students.some(({ results }) => results.some(wasJudged));
  if (!isAnyJudged) return [message("bad", "Not marked.", summary), ...parts];
  if (doubts.length > 0) return [message("warn", "Marked, with warnings.", summary), ...parts];
  return [message("good", "Marked.", summary), ...parts];
}

export function drawGradebook(book: Gradebook): Node[] {
  const student = element("div", { className: "stack student", tabIndex: -1, role: "group", ariaLabel: "Student" });
  function show(picked: StudentMarks): void {
    student.replaceChildren(...drawStudent(picked));
    student.focus({ preventScroll: true });
    bringIntoView(student);
  }
  const commonest = commonestCauses(book)
    .slice(0, 5)
    .map(({ id, advice, students }) => `${id}, ${counted(students, "student")}: ${advice}`);
  return [
    ...list("Commonest mistakes", commonest),
    marksTable(book, show),
    note(KEY),
    element(
      "p",
      "note",
      "Choose a name to see why. By keyboard: ↑, ↓ or a first letter, then Enter; Shift+Tab goes back.",
    ),
    student,
    ...list("Files that were not marked", book.unmatched),
  ];
}

function drawStudent(student: StudentMarks): Node[] {
  const { displayName, id, received, passed, results, firstWrong } = student;
  const who = id === null ? displayName : `${displayName} (${id})`;
  const unjudged = results
    .filter((mark) => !wasJudged(mark))
    .map(({ test, verdict, detail }) => `${test}: ${verdict}${detail ? ` (${detail})` : ""}`);
  return [
    element("h3", "", `${who}: ${passed} of ${counted(results.length, "test")} passed`),
    ...reasons(student),
    ...(firstWrong
      ? [element("p", "", `Case ${firstWrong.case} of test ${firstWrong.test}:`), ...wrongCase(firstWrong)]
      : []),
    ...list("Not marked", unjudged),
    ...list("Files received", unjudged.length > 0 ? received : []),
  ];
}
