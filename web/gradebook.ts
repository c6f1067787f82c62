// A class's marks as a sortable table.
import type { Gradebook, StudentMarks } from "../lib/index.js";
import { causeIds, commonestCauses } from "../lib/sets/summary.js";
import { button, counted, element } from "./dom.js";
import { reasons, wrongCase } from "./verdict.js";

const SIGNS: Record<string, string> = { accepted: "✓", "wrong-answer": "✗", "presentation-error": "≈", missing: "–" };
const MOST_LISTED = 20;

type SortKey = (student: StudentMarks) => string | number;

function table({ tests, students }: Gradebook, onPick: (student: StudentMarks) => void): HTMLElement {
  const rows = students.map((student) => {
    const marks = student.results.map(({ test, verdict }) => {
      const cell = element("td", verdict === "accepted" ? "good" : "bad", SIGNS[verdict] ?? "?");
      return Object.assign(cell, { title: `${test}: ${verdict}`, ariaLabel: verdict });
    });
    const name = Object.assign(
      element(
        "th",
        "",
        button(student.name, () => onPick(student), "link"),
      ),
      { scope: "row" },
    );
    return {
      student,
      row: element(
        "tr",
        "",
        name,
        element("td", "", `${student.passed}/${tests.length}`),
        element("td", "causes", causeIds(student)),
        ...marks,
      ),
    };
  });
  const body = element("tbody", "", ...rows.map(({ row }) => row));

  const heading = (title: string, key: SortKey, className = ""): HTMLElement => {
    const cell = Object.assign(element("th", className, button(title, sort, "link")), { scope: "col" });
    function sort(): void {
      const way = cell.ariaSort === "ascending" ? -1 : 1;
      for (const other of head.children) other.ariaSort = null;
      cell.ariaSort = way > 0 ? "ascending" : "descending";
      rows.sort((a, b) => way * `${key(a.student)}`.localeCompare(`${key(b.student)}`, undefined, { numeric: true }));
      body.replaceChildren(...rows.map(({ row }) => row));
    }
    return cell;
  };
  const head: HTMLElement = element(
    "tr",
    "",
    heading("Student", ({ name }) => name),
    heading("Passed", ({ passed }) => passed),
    heading("Causes", causeIds),
    ...tests.map((test, i) => heading(test, ({ results }) => results[i].verdict, "test")),
  );
  const scroller = element("div", "scroller", element("table", "marks", element("thead", "", head), body));
  return Object.assign(scroller, { tabIndex: 0, role: "group", ariaLabel: "Marks" });
}

function list(title: string, items: string[]): Node[] {
  if (items.length === 0) return [];
  const shown =
    items.length > MOST_LISTED ? [...items.slice(0, MOST_LISTED), `and ${items.length - MOST_LISTED} more`] : items;
  return [element("h3", "", title), element("ul", "", ...shown.map((item) => element("li", "", item)))];
}

export const drawGradebook = (book: Gradebook, onPick: (student: StudentMarks) => void): Node[] => [
  ...list(
    "Tests left out",
    book.rejected.map(({ name, reason }) => `${name}: ${reason}`),
  ),
  ...list(
    "Commonest mistakes",
    commonestCauses(book)
      .slice(0, 5)
      .map(({ id, advice, students }) => `${id}, ${counted(students, "student")}: ${advice}`),
  ),
  table(book, onPick),
  element(
    "p",
    "note",
    "✓ accepted · ✗ wrong answer · ≈ right but for white space · – missing · ? could not be marked. Choose a student to see why.",
  ),
  ...list("Files that match no test", book.unmatched),
];

export function drawStudent(student: StudentMarks): Node[] {
  const { name, passed, results, firstWrong } = student;
  const others = results.filter(({ verdict }) => !/accepted|wrong-answer|presentation/.test(verdict));
  return [
    element("h3", "", `${name}: ${passed} of ${counted(results.length, "test")} passed`),
    ...reasons(student),
    ...(firstWrong
      ? [element("p", "", `Case ${firstWrong.case} of test ${firstWrong.test}:`), ...wrongCase(firstWrong)]
      : []),
    ...list(
      "Not marked",
      others.map(({ test, verdict, detail }) => `${test}: ${verdict}${detail ? ` (${detail})` : ""}`),
    ),
  ];
}
