// Draws what was expected beside what was found.
import type { CheckResult, Explanation, Finding, WrongCase } from "../lib/index.js";
import { ownLinesOf } from "../lib/report/drawing.js";
import { inputHeading, NO_SMALLER_INPUT } from "../lib/report/phrases.js";
import { visible } from "../lib/report/report.js";
import { drawCard } from "./card.js";
import { element, note } from "./dom.js";
import { rulingNotes, titleOf } from "./viewer.js";

const LONGEST_INPUT = 20_000;

/** At the call that an answer names, the lines which that call completes are drawn as its win, the program's own too. */
function claimedCard(game: Explanation, { call, cells }: NonNullable<WrongCase["claimed"]>, findings: Finding[]): Node {
  const completedAt = (line: readonly number[]): number =>
    Math.max(...line.map((cell) => game.markedAt[cell] ?? Infinity));
  const known = [...game.completed.map((shape) => shape.cells), ...findings.flatMap(ownLinesOf)];
  const won = cells ?? known.filter((line) => completedAt(line) === call).flat();
  return drawCard("The card as your output has it", game, call ?? game.judgedAt, won);
}

/** An input that shows the fault, if a smaller one than the whole is known. */
function failingInput(wrong: WrongCase): Node[] {
  const { input, inputCases, isWholeInput } = wrong;
  if (isWholeInput && inputCases > 1) return [note(NO_SMALLER_INPUT)];
  if (input === "" || input.length > LONGEST_INPUT) return [];
  return [element("details", "", element("summary", "", inputHeading(wrong)), block(input))];
}

/** With the case's explanation, this also draws its card, and the card as the answer has it. */
export function wrongCase(title: string, wrong: WrongCase, game?: Explanation, findings: Finding[] = []): Node[] {
  const { expected, found, claimed, why } = wrong;
  const right = game ? [drawCard("The card as expected", game, game.judgedAt)] : [];
  const theirs = game && claimed ? [claimedCard(game, claimed, findings)] : [];
  return [
    element("h3", "", `First wrong answer · ${title}`),
    pair([lines(expected, found), ...right], [lines(found, expected), ...theirs]),
    element("p", "", why),
    ...(game ? rulingNotes(game) : []),
    ...failingInput(wrong),
  ];
}

/** The first wrong case, which `game` explains; or, with no such case, the first line that differs. */
export function firstFault({ difference, firstWrong, findings }: CheckResult, game?: Explanation): Node[] {
  if (firstWrong && game) return wrongCase(titleOf(game), firstWrong, game, findings);
  if (!difference) return [];
  const [expected, found] = [visible(difference.expected), visible(difference.found)];
  return [
    element("h3", "", `First difference · line ${difference.line}`),
    pair([lines(expected, found)], [lines(found, expected)]),
    note("· is a space, → a tab and ↵ a newline."),
  ];
}

const block = (...content: (Node | string)[]): HTMLElement => element("pre", { tabIndex: 0 }, ...content);

/** An answer, with the characters marked in which the other one differs. */
function lines(text: string, other: string): HTMLElement {
  const linesOf = (answer: string): string[] => answer.trimEnd().split(/\n+/);
  if (text.trim() === "") return block("(nothing)");
  const others = linesOf(other);
  return block(...linesOf(text).flatMap((line, i) => [...marked([...line], [...(others[i] ?? "")]), "\n"]));
}

function marked(own: string[], other: string[]): (Node | string)[] {
  const shorter = Math.min(own.length, other.length);
  let head = 0;
  while (head < shorter && own[head] === other[head]) head++;
  let tail = 0;
  while (head + tail < shorter && own.at(-1 - tail) === other.at(-1 - tail)) tail++;
  const middle = own.slice(head, own.length - tail).join("");
  return [own.slice(0, head).join(""), middle && element("mark", "", middle), own.slice(own.length - tail).join("")];
}

function pair(expected: Node[], found: Node[]): Node {
  const side = (title: string, content: Node[]): Node => element("div", "side", element("h4", "", title), ...content);
  return element("div", "row", side("Expected", expected), side("Found", found));
}
