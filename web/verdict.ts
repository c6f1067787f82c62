// Draws a verdict and its reasons. The server has read the output; nothing here parses one.
import { titleOf } from "../lib/engine/shapes.js";
import type { Cause, CheckResult, Diagnosis, Finding } from "../lib/index.js";
import { capital } from "../lib/input/text.js";
import { missingLinesOf, ownLinesOf } from "../lib/report/drawing.js";
import {
  alternativesHeading,
  causesHeading,
  MOST_ALTERNATIVES,
  moreAlternatives,
  NOT_PROVEN,
  rulingNote,
} from "../lib/report/phrases.js";
import { departureSentences, TITLES } from "../lib/report/verdicts.js";
import { lineCard } from "./card.js";
import { counted, element, message, note } from "./dom.js";

export function verdictMessage({ verdict, detail, cases, casesRight, departures }: CheckResult): HTMLElement {
  const title = `${TITLES[verdict]}.`;
  const score = `${casesRight.toLocaleString("en")} of ${counted(cases, "case")} ${departures.length > 0 ? "passed" : "right"}`;
  if (verdict === "accepted") return message("good", title, `${score}.`);
  if (verdict !== "wrong-answer") return message("warn", title, detail ?? "Right but for white space.");
  return message("bad", title, casesRight === cases ? `${score}, but the text is not as it should be.` : `${score}.`);
}

/** `offer` follows the first sentence. */
export const departureNotes = (departures: CheckResult["departures"], offer: Node | string = ""): Node[] =>
  departureSentences(departures).map((sentence, i) => note(`${sentence} `, i === 0 ? offer : ""));

const causeLine = (cause: Cause): HTMLElement =>
  element("p", "", element("strong", "", `${cause.id}: `), [cause.advice, rulingNote(cause)].join(" ").trim());

const headed = (heading: string, ...content: Node[]): HTMLElement =>
  element("div", "message warn stack reason", element("strong", "", `${heading}:`), ...content);

/** The lines that a program lacks and those that it has instead, each on a card. */
function learntLines(finding: Finding): Node[] {
  const lacking = missingLinesOf(finding).map((shape) =>
    lineCard(`${capital(titleOf(shape))}: no win`, shape.cells, "lost"),
  );
  const own = ownLinesOf(finding).map((cells) => lineCard("These cells: a win", cells, "won"));
  const cards = [...lacking, ...own];
  return cards.length > 0 ? [element("div", "row lines", ...cards)] : [];
}

/** The causes, and then the findings. `offer` leads to the hard test file, for causes that are not certain. */
export function reasons(diagnosis: Diagnosis, offer?: Node): Node[] {
  const { causes, alternatives, certain, findings } = diagnosis;
  const parts: Node[] = [];
  if (causes.length > 0) parts.push(headed(causesHeading(diagnosis), ...causes.map(causeLine)));
  if (alternatives.length > 0) {
    const rivals = alternatives.slice(0, MOST_ALTERNATIVES).map((set) => element("li", "", ...set.map(causeLine)));
    const unlisted = alternatives.length - rivals.length;
    if (unlisted > 0) rivals.push(element("li", "", moreAlternatives(unlisted)));
    parts.push(headed(alternativesHeading(diagnosis), element("ul", "", ...rivals)));
  }
  if (offer && parts.length > 0 && !certain) parts.push(element("p", "", `${NOT_PROVEN} `, offer));
  for (const finding of findings) {
    parts.push(element("p", "message", element("strong", "", `${finding.code}: `), finding.message));
    parts.push(...learntLines(finding));
  }
  return parts;
}
