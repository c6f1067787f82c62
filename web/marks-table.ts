// A class's marks as a table that can be sorted, and walked by keyboard.
import { causeIds, labelOf } from "../lib/classes/summary.js";
import type { Gradebook, StudentMarks } from "../lib/index.js";
import { element, link, note } from "./dom.js";

const SIGNS: Record<string, string> = { "wrong-answer": "✗", "presentation-error": "≈", missing: "–" };
const KEY = "✓ passed · ✗ wrong · ≈ right but for white space · – missing · ? other. Choose a name to see why.";

export const collator = new Intl.Collator(navigator.languages, { numeric: true, sensitivity: "base" });

const scoreOf = ({ held, passed, results }: StudentMarks): string => (held ? "held" : `${passed}/${results.length}`);

/** Makes the buttons in `group` one stop for Tab. Two arrow keys, Home, End and a first letter move among them. */
function asOneTabStop(group: HTMLElement, back: string, forward: string): void {
  const buttons = (): HTMLElement[] => [...group.querySelectorAll("button")];
  function stopAt(stop: EventTarget | null): void {
    for (const one of buttons()) one.tabIndex = one === stop ? 0 : -1;
  }
  function destination(key: string, from: HTMLElement): HTMLElement | undefined {
    const all = buttons();
    const at = all.indexOf(from);
    if (key === back) return all[at - 1];
    if (key === forward) return all[at + 1];
    if (key === "Home") return all[0];
    if (key === "End") return all.at(-1);
    const inTurn = [...all.slice(at + 1), ...all.slice(0, at)];
    return inTurn.find(({ textContent }) => collator.compare(textContent.charAt(0), key) === 0);
  }
  stopAt(buttons()[0]);
  group.addEventListener("focusin", ({ target }) => stopAt(target));
  group.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const next = destination(event.key, event.target as HTMLElement);
    if (!next) return;
    event.preventDefault();
    next.focus({ preventScroll: true });
    next.scrollIntoView({ block: "nearest", inline: "nearest" });
  });
}

function rowOf(student: StudentMarks, onPick: (student: StudentMarks) => void): HTMLElement {
  const marks = student.results.map(({ test, verdict, passed }) => {
    const look = { className: passed ? "good" : "bad", title: `${test}: ${verdict}`, ariaLabel: verdict };
    return element("td", look, passed ? "✓" : (SIGNS[verdict] ?? "?"));
  });
  function pick(): void {
    document.querySelector("[aria-current]")?.removeAttribute("aria-current");
    name.ariaCurrent = "true";
    onPick(student);
  }
  const name = element("th", { className: "name", scope: "row" }, link(labelOf(student), pick));
  if (student.late) name.append(element("small", "", "late"));
  const causes = element("td", "causes", element("span", "", causeIds(student)));
  return element("tr", "", name, element("td", "", scoreOf(student)), causes, ...marks);
}

export function marksTable({ tests, students }: Gradebook, onPick: (student: StudentMarks) => void): Node[] {
  const rows = students.map((student) => ({ student, row: rowOf(student, onPick) }));
  const body = element("tbody", "", ...rows.map(({ row }) => row));

  function heading(title: string, key: (student: StudentMarks) => string, className = ""): HTMLElement {
    const cell = element("th", { className, scope: "col", title }, link(title, sort));
    function sort(): void {
      const way = cell.ariaSort === "ascending" ? -1 : 1;
      for (const other of headings) other.ariaSort = null;
      cell.ariaSort = way > 0 ? "ascending" : "descending";
      rows.sort((a, b) => way * collator.compare(key(a.student), key(b.student)));
      body.replaceChildren(...rows.map(({ row }) => row));
    }
    return cell;
  }
  const headings = [
    heading("Student", labelOf, "name"),
    heading("Passed", scoreOf),
    heading("Causes", causeIds),
    ...tests.map((test, i) => heading(test, ({ results }) => results[i].verdict, "test")),
  ];
  headings[0].ariaSort = "ascending";
  const head = element("thead", "", element("tr", "", ...headings));
  asOneTabStop(head, "ArrowLeft", "ArrowRight");
  asOneTabStop(body, "ArrowUp", "ArrowDown");

  const table = element("table", { className: "marks", ariaLabel: "Marks" }, head, body);
  return [element("div", "scroller", table), note(KEY)];
}
