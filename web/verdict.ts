// Draws a diagnosis. The server has read the output; nothing here parses one.
import type { Cause, CheckResult, Diagnosis, Explanation, WrongCase } from "../lib/index.js";
import { drawCard } from "./card.js";
import { counted, element, message } from "./dom.js";
import { titleOf } from "./viewer.js";

const LONGEST_INPUT = 20_000;

export function verdictMessage({ verdict, cases, casesRight }: CheckResult): HTMLElement {
  const score = `${casesRight.toLocaleString("en")} of ${counted(cases, "case")} right`;
  if (verdict === "accepted") return message("good", "Accepted.", `${score}.`);
  if (verdict === "wrong-answer")
    return message("bad", "Wrong answer.", casesRight === cases ? `${score}, but the text is not.` : `${score}.`);
  return message("warn", "Presentation error.", "Right but for white space.");
}

const adviceOf = ({ advice, ruling }: Cause): string =>
  ruling
    ? `${advice} This is our ruling ${ruling}, not the statement's; an online judge may accept your program.`
    : advice;

/** The causes, and then the findings. */
export function reasons({ causes, alternatives, findings }: Diagnosis): Node[] {
  const rival = (set: Cause[]): HTMLElement =>
    element("li", "", set.map((cause) => `${cause.id}: ${adviceOf(cause)}`).join(" And "));
  return [
    ...causes.map((cause) => message("warn", `Cause: ${cause.id}.`, adviceOf(cause))),
    ...(alternatives.length > 0
      ? [
          message("warn", "One of these.", "The input cannot tell them apart; a harder one may."),
          element("ul", "", ...alternatives.slice(0, 6).map(rival)),
        ]
      : []),
    ...findings.map((finding) => element("p", "message", element("strong", "", `${finding.code}: `), finding.message)),
  ];
}

/** At the call that an answer names, only the lines which that call completes are drawn as its win. */
function claimedCard(game: Explanation, { call, cells }: NonNullable<WrongCase["claimed"]>): Node {
  const won = cells ?? game.completed.filter((shape) => shape.call === call).flatMap((shape) => shape.cells);
  return drawCard("The card as your output has it", game, call ?? game.judgedAt, won);
}

/** Expected beside found. With the case's explanation, also its card, and the card as the answer has it. */
export function wrongCase({ expected, found, claimed, input, inputCases }: WrongCase, game?: Explanation): Node[] {
  const right = game ? [drawCard("The card as expected", game, game.judgedAt)] : [];
  const theirs = game && claimed ? [claimedCard(game, claimed)] : [];
  const title =
    inputCases === 1
      ? "This case as an input of its own"
      : `An input of ${counted(inputCases, "case")} that shows the fault`;
  return [
    pair([lines(expected, found), ...right], [lines(found, expected), ...theirs]),
    ...(game
      ? [element("p", "", game.why), ...game.rulings.map(({ text }) => element("p", "note", `Our ruling: ${text}`))]
      : []),
    ...(input && input.length < LONGEST_INPUT
      ? [element("details", "", element("summary", "", title), block("input", input))]
      : []),
  ];
}

/** `game` is the first wrong case. */
export function diagnosis(result: CheckResult, game?: Explanation): Node[] {
  const { difference, firstWrong } = result;
  if (firstWrong && game)
    return [
      ...reasons(result),
      element("h3", "", `First wrong answer · ${titleOf(game)}`),
      ...wrongCase(firstWrong, game),
    ];
  const [expected, found] = [visible(difference?.expected), visible(difference?.found)];
  return [
    ...reasons(result),
    element("h3", "", `First difference · line ${difference?.line}`),
    pair([lines(expected, found)], [lines(found, expected)]),
    element("p", "note", "· is a space, → a tab and ↵ a newline."),
  ];
}

const block = (className: string, ...content: (Node | string)[]): HTMLElement =>
  Object.assign(element("pre", className, ...content), { tabIndex: 0 });

/** An answer, with the characters marked in which the other one differs. */
function lines(text: string, other: string): HTMLElement {
  const linesOf = (answer: string): string[] => answer.trimEnd().split(/\n+/);
  if (text.trim() === "") return block("", "(nothing)");
  const others = linesOf(other);
  return block("", ...linesOf(text).flatMap((line, i) => [...marked([...line], [...(others[i] ?? "")]), "\n"]));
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

const pair = (expected: Node[], found: Node[]): HTMLElement =>
  element(
    "div",
    "pair",
    element("div", "side", element("h4", "", "Expected"), ...expected),
    element("div", "side", element("h4", "", "Found"), ...found),
  );

const visible = (line?: string | null): string =>
  line?.replaceAll(" ", "·").replaceAll("\t", "→").replaceAll("\r", "␍").replaceAll("\n", "↵") ??
  "(the end of the file)";
